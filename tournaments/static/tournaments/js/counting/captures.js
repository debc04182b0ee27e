// A deal of Scopa, from one side's pile. The server works out the four points and says how.

import { answersTo, choices, kept, labelled } from "./board.js";
import { Referee } from "./referee.js";

export class CaptureCounter {
  constructor(table, draft, board) {
    Object.assign(this, { table, draft, board });
    this.referee = new Referee(table.url, { heard: () => this.show(), needed: () => board.dialog.isConnected });
  }

  tap(value) {
    this.draft.taps.push(value);
  }

  read() {
    const { answers, rest } = answersTo(["owner"], this.draft.taps);
    return { owner: answers.owner, cards: kept(rest) };
  }

  // A record holds the first side's pile, which is the rest of the pack if the second's was tapped.
  record() {
    const { owner, cards } = this.read();
    const pile = [...this.board.cards.keys()].filter((card) => cards.includes(card) === (owner === 0));
    return labelled({ pile }, this.table, this.draft);
  }

  show() {
    const { owner, cards } = this.read();
    const question = { prompt: this.board.say("ask-owner"), names: choices(this.table.sides) };
    this.board.draw({ ...(owner === undefined ? question : this.count(owner, cards)), started: owner !== undefined });
  }

  count(owner, cards) {
    const { board, referee } = this;
    const { variant, pack, rules, sides } = this.table;
    referee.ask({ variant, pack, ...rules, game: this.record() });
    const { points, lines, problems = [] } = referee.answer || {};
    const fault = referee.upToDate ? problems.map((problem) => problem.message).join(" ") : "";
    return {
      prompt: board.say("ask-captures"),
      progress: sides[owner],
      score: sides.map((name, side) => [name, points ? points[side] : "–"]),
      lines,
      note: referee.offline && !referee.upToDate ? board.say("offline") : "",
      fault,
      cards: (card) => ({ chosen: cards.includes(card) }),
      extra: this.draft.extra,
      accept: !fault,
      waiting: !referee.upToDate,
    };
  }
}
