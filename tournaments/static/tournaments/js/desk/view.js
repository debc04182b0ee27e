// Shows the room as the site last gave it, with the entries that are not stored yet on top.

import { last } from "../web/dom.js";
import * as outbox from "../web/outbox.js";
import { patch } from "../web/patch.js";
import { showRest } from "../web/points.js";
import { isBlank } from "../web/typed.js";
import { cards, desk, finder, hasKeyboard, openCard, placeOf } from "./cards.js";
import { correcting, due, entriesOf, standingOf } from "./entries.js";

const byId = (id) => document.getElementById(id);
export const words = byId("unsaved-entry").dataset;
// `lastCard` is the one that Undo is for, and `trouble` is why nothing is being stored.
export const state = { lastCard: byId("last-entry").dataset.card, trouble: "", signedOut: false, movedAt: -Infinity };
for (const { fields } of outbox.unsent()) state.lastCard = fields.card;

const isDue = ({ token }) => due().some((entry) => entry.token === token);

function item({ token, summary, refusal, choice, fields }) {
  const isHeld = !isDue({ token });
  const node = byId("unsaved-entry").content.firstElementChild.cloneNode(true);
  const wait = isHeld ? words.behind : state.trouble;
  node.id = `entry-${token}`;
  node.dataset.token = token;
  node.classList.add(refusal && choice !== "sure" ? "notice--error" : refusal || wait ? "notice--warning" : "unsaved--sending");
  node.querySelector("[data-summary]").textContent = summary;
  node.querySelector("[data-reason]").textContent = refusal || wait || words.sending;
  const offered = isHeld ? ["discard", (choice !== "correct" || byId(fields.card)) && choice] : [];
  for (const button of node.querySelectorAll("button")) if (!offered.includes(button.value)) button.remove();
  return node;
}

// The open card lists its own entries. The rest are at the foot of the screen, under their matches.
function renderEntries(byCard) {
  const fresh = byId("unsaved").cloneNode();
  if (state.signedOut) fresh.append(byId("signed-out").content.cloneNode(true));
  for (const [card, entries] of byCard) {
    if (byId(card) && byId(card) === openCard()) continue;
    const heading = Object.assign(document.createElement("h3"), { id: `unsaved-${card}`, className: "unsaved-match" });
    const items = entries.map(item);
    heading.textContent = entries[0].fields.heading;
    heading.classList.toggle("unsaved--sending", items[0].matches(".unsaved--sending"));
    fresh.append(heading, ...items);
  }
  patch(byId("unsaved"), fresh);
}

function renderCard(form, entries) {
  const { isOver } = standingOf(form, entries);
  // An entry that is back in the boxes is of the game that was due when it was typed.
  const inBoxes = entries.findIndex(({ token }) => token === correcting.get(form.id));
  const { next } = standingOf(form, inBoxes < 0 ? entries : entries.slice(0, inBoxes));
  const { figures, running } = standingOf(form, entries.filter(isDue));
  const isGone = "gone" in form.dataset;
  const isEnded = isGone ? isOver || !entries.some(({ fields }) => fields.typed.undo) : isOver;
  form.toggleAttribute("data-ended", isEnded);
  form.toggleAttribute("data-refused", entries.some(({ refusal }) => refusal));
  form.hidden = isGone && isEnded && form !== openCard() && isBlank(form);
  form.querySelectorAll(".table-winner b, .table-side b").forEach((node, side) => (node.textContent = figures[side]));
  for (const box of form.querySelectorAll("[data-points]")) box.dataset.points = next.isFree ? 0 : next.total;
  const soFar = form.querySelector(".game-so-far");
  if (soFar) soFar.textContent = running ? soFar.dataset.words.replace("{score}", running.join(" – ")) : "";
  const name = form.querySelector(".game-name");
  if (name && next.name) name.textContent = name.dataset.words.replace("{name}", () => next.name);
  const list = form.querySelector("[data-entries]").cloneNode();
  if (form === openCard()) list.append(...entries.map(item));
  patch(form.querySelector("[data-entries]"), list);
  showRest(form);
}

function renderLast(form) {
  const line = byId("last-entry");
  line.hidden = !form;
  if (!form) return;
  const [waiting, stored] = [last(entriesOf(form.id)), form.querySelector(".table-games li:last-child")];
  const headline = form.dataset.verdict || (state.isUndone && line.dataset.undone);
  const entry = stored ? `${headline ? line.dataset.last : ""} ${stored.textContent}`.trim() : line.dataset.none;
  const texts = waiting ? [waiting.summary, line.dataset.unsaved] : headline ? [headline, entry] : [entry, ""];
  [placeOf(form), ...texts].forEach((text, index) => {
    const node = line.firstElementChild.children[index];
    if (node.textContent !== text) node.textContent = text;
  });
  line.toggleAttribute("data-waiting", Boolean(waiting));
  line.lastElementChild.setAttribute("form", form.id);
  line.lastElementChild.hidden = !standingOf(form).entries.length;
}

export function render() {
  const byCard = new Map();
  for (const entry of outbox.entries()) byCard.set(entry.fields.card, [...(byCard.get(entry.fields.card) || []), entry]);
  for (const form of cards()) renderCard(form, byCard.get(form.id) || []);
  if (cards().some(({ hidden }) => !hidden)) byId("in-play").hidden = false;
  renderEntries(byCard);
  renderLast(byId(state.lastCard));
}

export function bringInSight(token) {
  const node = byId(`entry-${token}`);
  if (node) for (const part of [node.previousElementSibling || node, node]) part.scrollIntoView({ block: "nearest" });
}

const shown = () => cards().filter(({ hidden }) => !hidden).map(({ id }) => id).join();

// No answer moves the cursor, or takes away the card that it is in.
function patchAround(node, fresh) {
  const [form, focused] = [openCard(), document.activeElement];
  const [side, before] = [form && form.dataset.open, shown()];
  patch(node, fresh);
  for (const card of cards()) delete card.dataset.open;
  if (form && (!("gone" in form.dataset) || form.contains(focused))) form.dataset.open = side;
  render();
  if (shown() !== before) state.movedAt = performance.now();
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
}

export function showCard(fresh) {
  const { table, gone } = fresh.dataset;
  const displaced = cards().filter(({ id, dataset }) => id !== fresh.id && table && dataset.table === table);
  if (gone === undefined) for (const form of displaced) form.dataset.gone = "";
  if (byId(fresh.id)) patchAround(byId(fresh.id), fresh);
  else render();
}

export function showRoom(page) {
  const tables = page.getElementById("tables");
  let place = null; // before the comment that begins the next card's part
  for (const form of cards().reverse()) {
    const copy = page.getElementById(form.id);
    if (copy) for (place = copy; place && place.nodeType !== Node.COMMENT_NODE; ) place = place.previousSibling;
    else if (form === openCard() || form.id === state.lastCard || entriesOf(form.id).length || !isBlank(form)) {
      form.dataset.gone = "";
      place = tables.insertBefore(form.cloneNode(true), place);
    }
  }
  for (const id of ["unsaved", "last-entry"]) page.getElementById(id).replaceWith(byId(id).cloneNode(true));
  const wasEmpty = byId("in-play").hidden;
  patchAround(desk, page.getElementById("desk"));
  if (wasEmpty && hasKeyboard && document.activeElement === document.body) finder.focus();
}
