// Draws the counting dialog. Its words, cards and card values all come from the page.

import { objectOf, setChildren } from "../web/dom.js";

const THIRDS = ["", "⅓", "⅔"];

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// The first taps answer these questions, in order.
export function answersTo(questions, taps) {
  const answers = objectOf(taps.slice(0, questions.length).map((tap, n) => [questions[n], tap]));
  return { answers, asking: questions[taps.length], rest: taps.slice(questions.length) };
}

// A card tapped twice was put back.
export const kept = (taps) => [...new Set(taps)].filter((card) => taps.filter((tap) => tap === card).length % 2);

// What every record of this table has beside its cards.
export function labelled(record, { name, extra }, draft) {
  const stated = draft.extra && draft.extra.some(Boolean) ? { [extra]: draft.extra } : {};
  return { game: name, ...record, ...stated };
}

// Seats or sides to choose from, as [number, name].
export const choices = (names, without) => [...names.entries()].filter(([number]) => number !== without);

export class Board {
  constructor(dialog, table) {
    this.dialog = dialog;
    this.table = table;
    const parts = [...dialog.querySelectorAll("[data-part]")];
    this.parts = objectOf(parts.map((part) => [part.dataset.part, part]));
    const cards = [...dialog.querySelectorAll("[data-card]")];
    this.cards = new Map(cards.map((button) => [button.dataset.card, button]));
  }

  say(name, facts = {}) {
    return this.dialog.getAttribute(`data-${name}`).replace(/\{(\w+)\}/g, (_, fact) => facts[fact]);
  }

  worth(cards) {
    return cards.reduce((total, card) => total + Number(this.cards.get(card).dataset.value), 0);
  }

  // Such as 11, or Tressette's 2⅓.
  inPoints(parts) {
    const [whole, rest] = [Math.floor(parts / this.table.parts), parts % this.table.parts];
    return rest ? `${whole || ""}${THIRDS[rest]}` : whole;
  }

  // Whatever the view leaves out is hidden.
  draw({ prompt, progress = "", note = "", fault = "", score = [], trump, trick, lines = [], ...view }) {
    const { parts } = this;
    for (const [name, text] of Object.entries({ prompt, progress, note, fault })) {
      if (parts[name].textContent !== text) parts[name].textContent = text;
    }
    const shown = { fault, trump, table: trick, lines: lines.length, board: score.length || fault };
    for (const name of ["names", "bids", "cards", "next", "accept", "extra"]) shown[name] = view[name];
    for (const [name, value] of Object.entries(shown)) parts[name].hidden = !value;

    setChildren(
      parts.score,
      ...score.map(([name, points]) => element("div", element("dt", name), element("dd", points))),
    );
    setChildren(parts.trump.firstElementChild, trump ? this.face(trump) : "");
    setChildren(parts.trick, ...(trick || []).map((play) => this.played(play)));
    setChildren(parts.names, ...(view.names || []).map((choice) => this.choice(...choice)));
    setChildren(parts.lines, ...lines.map((line) => this.line(line)));
    if (view.extra) this.showExtra(view.extra);
    for (const [card, button] of this.cards) {
      const { gone = false, chosen } = view.cards ? view.cards(card) : {};
      // Not `disabled`, which would throw a keyboard back to the top after every card.
      button.setAttribute("aria-disabled", gone);
      if (chosen !== undefined) button.setAttribute("aria-pressed", chosen);
    }
    this.dialog.toggleAttribute("data-tapping", Boolean(view.cards));
    this.dialog.setAttribute("data-waiting", Boolean(view.waiting));
    for (const button of this.dialog.querySelectorAll("[data-do=undo], [data-do=restart]")) {
      button.disabled = !view.started;
    }
    if (!this.dialog.contains(document.activeElement) || document.activeElement.closest("[hidden]")) {
      parts.prompt.focus();
    }
  }

  line({ name, sides, taker }) {
    const [first, second] = sides.map((figure, side) => element("td", side === taker ? `✓ ${figure}` : figure));
    return element("tr", first, element("th", name), second);
  }

  showExtra(figures) {
    this.parts.extra.querySelectorAll("output").forEach((output, side) => (output.textContent = figures[side]));
    for (const button of this.parts.extra.querySelectorAll("button")) {
      const { step, of } = button.dataset;
      button.setAttribute("aria-label", this.say(step > 0 ? "more" : "fewer", { name: this.table.sides[of] }));
    }
  }

  face(card) {
    return this.cards.get(card).firstElementChild.cloneNode(true);
  }

  played({ card, name, takes }) {
    const figure = element("figure", this.face(card), element("figcaption", name));
    figure.classList.toggle("takes", takes);
    return figure;
  }

  choice(number, name) {
    const button = element("button", name);
    button.type = "button";
    button.dataset.answer = number;
    return button;
  }
}
