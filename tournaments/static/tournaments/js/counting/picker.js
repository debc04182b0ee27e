// A game entered card by card. It knows no rule: turns, tricks and points are the server's word.

import { last } from "../web/dom.js";
import { answersTo, choices, labelled } from "./board.js";
import { Referee } from "./referee.js";

function questionsFor({ contracts, seats, players, trumps }) {
  if (!contracts) return trumps === "none" ? ["leader"] : ["trump", "leader"];
  return [...(seats.length > players ? ["sitting_out"] : []), "caller", "bid", "called", "leader"];
}

export class Picker {
  constructor(table, draft, board) {
    Object.assign(this, { table, draft, board, questions: questionsFor(table) });
    this.referee = new Referee(table.url, { heard: () => this.show(), needed: () => board.dialog.isConnected });
  }

  tap(value) {
    this.draft.taps.push(value);
  }

  record() {
    const { answers, rest } = answersTo(this.questions, this.draft.taps);
    const tricks = [];
    while (rest.length) tricks.push(rest.splice(0, this.table.players));
    if (this.table.trumps === "suit") answers.trump = answers.trump[1];
    return labelled({ ...answers, tricks }, this.table, this.draft);
  }

  show() {
    const { answers, asking, rest } = answersTo(this.questions, this.draft.taps);
    const view = asking ? this.question(asking, answers) : this.play(rest);
    this.board.draw({ ...view, started: this.draft.taps.length > 0 });
  }

  question(asking, answers) {
    const prompt = this.board.say(`ask-${asking}`);
    if (asking === "trump" || asking === "called") return { prompt, cards: () => ({}) };
    if (asking === "bid") return { prompt, bids: true };
    return { prompt, names: choices(this.table.seats, answers.sitting_out) };
  }

  play(played) {
    const { table, board, referee } = this;
    const game = this.record();
    const { variant, pack, rules, sides, seats } = table;
    referee.ask({ variant, pack, ...rules, names: sides, players: seats, game });

    const answer = referee.answer || {};
    const sure = referee.upToDate ? answer : {};
    const offline = referee.offline && !referee.upToDate;
    const full = played.length === table.players * table.tricks;
    const onTable = last(game.tricks) || [];
    const judged = (answer.tricks || [])[game.tricks.length - 1] || { seats: [] };
    const taker = sure.tricks && judged.winner != null ? judged.winner : null;
    const number = Math.min(Math.floor(played.length / table.players) + 1, table.tricks);
    const fault = (sure.problems || []).map((problem) => problem.message).join(" ");
    const points = answer.complete ? answer.points : (answer.parts || []).map((own) => board.inPoints(own));
    const isGone = (card) => played.includes(card) || Boolean(sure.cards_left && !sure.cards_left.includes(card));

    let note = offline ? board.say("offline") : "";
    if (taker !== null) note = board.say("taken", { name: table.seats[taker], points: board.inPoints(judged.points) });
    return {
      prompt: fault ? board.say("mend") : this.prompt(sure, offline ? {} : answer, full),
      progress: board.say("trick", { number, count: table.tricks }),
      score: choices(sides, game.sitting_out).map(([side, name]) => [name, side in points ? points[side] : "–"]),
      trump: table.trumps === "suit" ? `A${game.trump}` : game.trump || game.called,
      trick: onTable.map((card, place) => ({
        card,
        name: table.seats[judged.seats[place]] || "…",
        takes: taker !== null && judged.seats[place] === taker,
      })),
      note,
      fault,
      cards: full ? undefined : (card) => ({ gone: isGone(card) }),
      extra: full && this.draft.extra,
      accept: sure.complete,
      waiting: !referee.upToDate,
    };
  }

  prompt(sure, latest, full) {
    if (full) return sure.summary || this.board.say("checking");
    if (latest.turn == null) return this.board.say("ask-card");
    return this.board.say("turn", { name: this.table.seats[latest.turn] });
  }
}
