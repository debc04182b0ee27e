// The desk's keys and taps. Each one decides, from what is on show, which match an entry is for and
// where the cursor goes. Nothing here waits for the site.

import { cards, desk, finder, goToCard, hasKeyboard, openCard, placeOf } from "./cards.js";
import { clear, correcting, discard, entriesOf, noteRefused, standingOf, take, versionSeen } from "./entries.js";
import { find } from "./finder.js";
import { sync } from "./sending.js";
import { bringInSight, render, state, words } from "./view.js";
import { namedSubmitter } from "../web/dom.js";
import { holdsBoth } from "../web/match-end.js";
import * as outbox from "../web/outbox.js";
import { showRest } from "../web/points.js";
import { fill, isBlank } from "../web/typed.js";

const [SLIP_MS, SLIP_PX] = [500, 12];
// From a side's box for points, these keys go to its other boxes.
const BOX_AFTER = { "+": "declared", "=": "total" };

let named = false; // the open card was found by a name
let missed = ""; // what "Go to" did not find, which the scores that follow were meant for
let lastTap = {};

function rescue(form) {
  if (!isBlank(form)) noteRefused(form.id, take(form), words.leftBehind, "again");
}

function open(form, side = 0) {
  const before = openCard();
  if (before && before !== form && desk.matches(".room--full")) rescue(before);
  if (before) delete before.dataset.open;
  if (form) form.dataset.open = side;
  [named, missed] = [false, ""];
  render();
}

function leave() {
  open(null);
  if (hasKeyboard) finder.focus();
  else document.activeElement.blur();
}

function goTo(text) {
  const isNumber = /^\d+$/.test(text);
  // Where the tables hand in points, a number after a miss may be a score, and so opens no table.
  const mayBeScore = isNumber ? !desk.querySelector("[name=line]") : /^[^\p{L}#]+$/u.test(text);
  const found = missed && mayBeScore ? [] : find(text);
  finder.setAttribute("aria-invalid", found.length !== 1);
  if (found.length === 1) {
    finder.value = "";
    open(found[0].form, found[0].side);
    named = !isNumber;
    return goToCard(found[0].form, true);
  }
  if (mayBeScore) {
    const fields = { card: "nowhere", heading: words.nowhere, typed: {} };
    const token = outbox.add(fields, missed ? `${missed} → ${text}` : text);
    outbox.update(token, { refusal: words.stray });
    [missed, finder.value] = [missed || text, ""];
    render();
    return bringInSight(token);
  }
  missed = text;
  const places = [...new Set(found.slice(0, 6).map(({ form }) => placeOf(form)))];
  finder.setCustomValidity(found.length ? `${finder.dataset.several} ${places.join(", ")}` : finder.dataset.none);
  finder.reportValidity();
  finder.select();
}

function enter(form, button) {
  if (isBlank(form) && !button) return;
  const isUndo = button && button.name === "undo";
  const isElsewhere = form !== openCard() && !isUndo;
  if (isElsewhere) open(form);
  const wasOver = "ended" in form.dataset;
  const token = take(form, button, named ? { named: "1" } : {});
  // The finger may have been on its way to the card that was there a moment ago.
  if (isElsewhere && performance.now() - state.movedAt < SLIP_MS) noteRefused(form.id, token, words.moved, "again");
  Object.assign(state, { lastCard: form.id, isUndone: isUndo });
  const { isOver, entries } = standingOf(form);
  // Games typed for a match that is over stay with it: in "Go to" they could open another table.
  const isDone = !isUndo && isOver && (!wasOver || entries.slice(-1).some(({ line, totals }) => line || totals));
  if (isDone || form !== openCard()) leave();
  else if (hasKeyboard || document.activeElement.matches("input")) goToCard(form, true);
  render();
  sync();
}

// `choice` is the value of a button beside an entry that is held.
function decide({ token, fields }, choice) {
  const form = document.getElementById(fields.card);
  if (choice === "sure") fields.typed.sure = "1";
  if (choice === "sure" || choice === "again") outbox.update(token, { fields, refusal: null, choice: null });
  else if (choice === "discard") discard({ token, fields }, words.afterDiscarded);
  else {
    open(form, fields.typed.first);
    fill(form, fields.typed);
    correcting.set(form.id, token);
    goToCard(form, true);
    const box = [...form.querySelectorAll("[data-points], [data-total], [name=line], [name=caller_points]")].find(({ value }) => value);
    return box && box.select();
  }
  if (!openCard()) leave();
  else goToCard(openCard());
  render();
  sync();
}

desk.addEventListener("focusin", ({ target }) => {
  const form = target.matches("input, select") && target.closest(".table-card");
  if (form && form !== openCard()) open(form);
});

desk.addEventListener("click", (event) => {
  const { target, detail, timeStamp, clientX, clientY } = event;
  const [link, button] = [target.closest("a[href^='#table']"), target.closest("button")];
  // The second click of a double one may land on whatever took the first one's place.
  const isNear = Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < SLIP_PX;
  const isSlip = button && detail && (isNear || button === lastTap.button) && (detail > 1 || timeStamp - lastTap.timeStamp < SLIP_MS);
  if (detail && !isSlip) lastTap = { timeStamp, clientX, clientY, button };
  if (link || isSlip) event.preventDefault();
  if (isSlip) return;
  const entry = button && outbox.entries().find(({ token }) => button.closest(`#entry-${token}`));
  if (entry) return decide(entry, button.value);
  if (!link) return;
  const form = desk.querySelector(`.table-card${link.hash}`);
  if (!form) return leave();
  open(form);
  goToCard(form);
});

desk.addEventListener("input", ({ target: { form } }) => {
  finder.setCustomValidity("");
  if (!form.matches(".table-card")) return;
  if (isBlank(form)) versionSeen.delete(form.id);
  else if (!versionSeen.has(form.id)) versionSeen.set(form.id, form.elements.version.value);
  showRest(form);
});

// A whole game without the mouse: a digit marks a player, and Enter goes on to what is missing.
desk.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const form = target.closest(".table-card");
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  if (key === "Escape" && (form || target === finder)) {
    clear(target.closest("form"));
    return leave();
  }
  if (!form || !target.matches("input")) return;
  const wrong = key === "Backspace" && !event.repeat && isBlank(form) && entriesOf(form.id).find(({ choice }) => choice === "correct");
  let next;
  if (wrong) {
    event.preventDefault();
    decide(wrong, "correct");
  } else if (target.type === "radio" && /^[1-9]$/.test(key)) {
    const seat = form.elements[target.name][key - 1];
    if (!seat) return;
    seat.click();
    next = form.querySelector(target.name === "caller" ? "[name=partner]" : "[name=bid]");
  } else if (key === "Enter" && target.name === "bid" && !form.elements.caller_points.value) {
    next = form.elements.caller_points;
  } else if (key in BOX_AFTER && target.matches("[data-points]")) {
    next = form.elements[target.name.replace("points", BOX_AFTER[key])];
    if (next) next.closest("details").open = true;
  } else if (key === "Enter" && /^(points|total|deal)/.test(target.name) && target.value) {
    const name = target.name.slice(0, -1);
    const blank = [...form.querySelectorAll(`[name^=${name}]`)].filter((box) => !box.value);
    const workedOut = Number(target.dataset[name]) || holdsBoth(target.value) ? 1 : 0;
    const question = form.querySelector("[data-all-tricks]:not([hidden])");
    if (blank.length > workedOut) next = blank[0];
    else if (question && !question.querySelector(":checked") && !/^\d\D+\d$/.test(target.value)) next = question.querySelector("input");
  }
  if (!next) return;
  event.preventDefault();
  next.focus();
});

desk.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("#finder, .table-card")) return;
  event.preventDefault();
  if (form.id !== "finder") enter(form, namedSubmitter(form));
  else if (finder.value.trim()) goTo(finder.value.trim());
});

window.addEventListener("storage", render);
window.addEventListener("pagehide", () => cards().forEach(rescue));
// On a slow laptop someone may already be typing by the time this runs.
if (desk.contains(document.activeElement)) open(document.activeElement.closest(".table-card"));
else leave();
sync();
