// Writes a counted game into its boxes on the score sheet, to be saved with the rest.

import { objectOf } from "../web/dom.js";

const filled = new Set();

// The record as it would be typed. `data-written` spells a card for the tournament's pack.
function typed({ game, tricks, pile, ...record }, spell) {
  const values = { ...record, deal_of: game || "" };
  for (const name of ["points", "declared", "sweeps"]) {
    Object.assign(values, objectOf((record[name] || []).map((figure, side) => [name + side, figure])));
  }
  // A suit alone is written as its ace.
  for (const name of ["trump", "called"].filter((name) => record[name])) values[name] = spell(record[name].padStart(2, "A"));
  if ("all_tricks" in record) values.all_tricks = record.all_tricks ? "yes" : "no";
  if (pile) values.pile = pile.map(spell).join(", ");
  if (tricks) values.tricks = tricks.map((trick) => trick.map(spell).join(", ")).join("\n");
  return values;
}

document.addEventListener("briscola:game", ({ target, detail }) => {
  const game = target.closest(".sheet-game");
  const cards = target.querySelector("template").content;
  const values = typed({ ...detail, game: "" }, (card) => cards.querySelector(`[data-card="${card}"]`).dataset.written);
  for (const field of game.querySelectorAll("[name]")) {
    const name = field.name.split("-")[1];
    field.value = name in values ? values[name] : "";
    if (field.selectedIndex < 0) field.selectedIndex = 0;
  }
  game.querySelector("details").open = "tricks" in values || "pile" in values;
  const notice = game.querySelector("[data-counted]");
  notice.hidden = false;
  notice.querySelector("button").focus();
  filled.add(target);
});

// From here on the server has the boxes, and shows them again if it refuses the sheet.
document.addEventListener("submit", ({ target: form }) => {
  for (const counting of filled) {
    if (form.contains(counting)) counting.dispatchEvent(new CustomEvent("briscola:saved"));
  }
});

// A refusal may be about a game far down the sheet.
const refusal = document.querySelector("form .notice--error, form .errorlist");
if (refusal) refusal.scrollIntoView({ block: "center" });
