// Adds up a pile. One pile settles a game, since the rest is the other side's; three sides need two.

import { last } from "../web/dom.js";
import { answersTo, choices, kept, labelled } from "./board.js";

function questionsFor({ contracts, seats, players, lastTrick }) {
  if (!contracts) return lastTrick ? ["owner", "last"] : ["owner"];
  return [...(seats.length > players ? ["sitting_out"] : []), "caller", "partner", "bid"];
}

export class PileCounter {
  constructor(table, draft, board) {
    Object.assign(this, { table, draft, board, questions: questionsFor(table) });
    this.everything = Math.floor((board.worth([...board.cards.keys()]) + table.lastTrick) / table.parts);
    this.contracts = table.contracts;
  }

  tap(value) {
    this.draft.taps.push(value);
  }

  record() {
    const { answers, piles } = this.read();
    const { lastTrick, parts } = this.table;
    const bonus = (owner) => (owner === answers.last ? lastTrick : 0);
    const counted = piles.map(({ owner, cards }) => Math.floor((this.board.worth(cards) + bonus(owner)) / parts));
    if (this.contracts) return { ...answers, caller_points: counted[0] };
    const rest = counted.reduce((left, points) => left - points, this.everything);
    const pileOf = (side) => piles.findIndex(({ owner }) => owner === side);
    const points = this.table.sides.map((_, side) => (pileOf(side) < 0 ? rest : counted[pileOf(side)]));
    return labelled({ points }, this.table, this.draft);
  }

  show() {
    const { answers, asking, piles } = this.read();
    const view = asking ? this.question(asking, answers) : this.count(piles);
    this.board.draw({ ...view, started: this.draft.taps.length > 0 });
  }

  read() {
    const { answers, asking, rest } = answersTo(this.questions, this.draft.taps);
    const next = rest.indexOf("next");
    if (next < 0) return { answers, asking, piles: [{ owner: answers.owner, cards: kept(rest) }] };
    const [owner, ...taps] = rest.slice(next + 1);
    const first = { owner: answers.owner, cards: kept(rest.slice(0, next)) };
    return { answers, asking: owner === undefined && "second", piles: [first, { owner, cards: kept(taps) }] };
  }

  question(asking, answers) {
    const prompt = this.board.say(`ask-${asking}`);
    if (asking === "bid") return { prompt, bids: true };
    const names = choices(this.table.sides, asking === "second" ? answers.owner : answers.sitting_out);
    const label = (side, name) => (side === answers.caller ? this.board.say("alone", { name }) : name);
    return { prompt, names: names.map(([side, name]) => [side, label(side, name)]) };
  }

  count(piles) {
    const { board, table } = this;
    const { points, declared = [], caller_points: taken } = this.record();
    const enough = this.contracts || piles.length === table.sides.length - 1;
    const known = (side) => enough || side === piles[0].owner;
    const score = this.contracts
      ? [[board.say("calling-side"), taken], [board.say("others"), this.everything - taken]]
      : table.sides.map((name, side) => [name, known(side) ? points[side] + (declared[side] || 0) : "–"]);
    const { owner, cards } = last(piles);
    return {
      prompt: board.say("ask-pile"),
      progress: table.sides[owner] || board.say("calling-side"),
      score,
      cards: (card) => ({ chosen: cards.includes(card), gone: piles.length > 1 && piles[0].cards.includes(card) }),
      extra: this.draft.extra,
      next: !enough,
      accept: enough,
    };
  }
}
