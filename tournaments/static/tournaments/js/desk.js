// The desk without page loads: entries are sent in order while the organiser types the next,
// and the room is refreshed around whatever is being typed. The server alone judges a score.

import { entrantNumber } from "./names.js";
import { patch } from "./patch.js";
import { showRest } from "./points.js";
import { ask, askForChanges, keepPolling } from "./poll.js";
import { showWaits } from "./waits.js";

const POLL_MS = 3000;
const PENDING_POLL_MS = 400;
const SENDING_TIMEOUT_MS = 30000;
const SLIP_MS = 400;

const desk = document.getElementById("desk");
const offline = document.getElementById("desk-offline");
const noAnswer = offline.textContent;
const hasKeyboard = matchMedia("(pointer: fine)").matches;
// The version on show when typing began, so that a colleague's entry since then is noticed.
const versionSeen = new WeakMap();
const lastTap = new WeakMap();
const waiting = [];
let sending = null; // the entry on its way
let entriesSent = 0;

const boxes = (form) => [...form.querySelectorAll("input[type=text], [data-points]")];
const isBlank = (form) => boxes(form).every((box) => !box.value) && !form.querySelector("input:checked");

// A second tap on a table's button is a slip if it comes at once, or before the first is answered.
function isSlip(form, time) {
  const last = lastTap.get(form) ?? -SLIP_MS;
  if (time - last < SLIP_MS || [sending, ...waiting].some((entry) => entry?.form === form)) return true;
  if (form.querySelector(".table-winner")) lastTap.set(form, time);
  return false;
}

function focusTable(form) {
  form.scrollIntoView({ block: "nearest" });
  form.querySelector("[data-points], [name=line], [name=caller]")?.focus({ preventScroll: true });
}

function focusStart() {
  const tables = desk.querySelectorAll(".table-card:not([data-over])");
  const finder = document.getElementById("finder-text");
  if (finder) finder.focus();
  else if (tables.length) focusTable(tables[0]);
}

function findTable(finder) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();
  const text = plain(finder.value);
  const names = (form) => [...form.querySelectorAll("[data-name]")].map((n) => plain(n.textContent));
  const tables = [...desk.querySelectorAll(".table-card")];
  const number = entrantNumber(text);
  // A bare number is only ever a table's, or a score could go to the wrong one.
  const found = tables.find((form) => {
    if (/^\d+$/.test(text)) return form.dataset.table === text;
    if (number) return form.dataset.numbers.split(" ").includes(number);
    return names(form).some((name) => name.includes(text));
  });
  finder.setAttribute("aria-invalid", !found);
  if (!found) return finder.select();
  finder.value = "";
  focusTable(found);
}

function restore(form, typed) {
  for (const field of form.elements) {
    if (field.type === "radio") field.checked = typed.get(field.name) === field.value;
    else if (field.matches("select, input:not([type=hidden])")) field.value = typed.get(field.name) ?? "";
  }
  showRest(form);
}

async function send({ form, typed, version }) {
  typed.set("version", version ?? form.elements.version.value);
  const options = { method: "POST", body: typed, headers: { "X-Desk": "1" } };
  const { response, page: answer } = await ask(form.action, options, SENDING_TIMEOUT_MS);
  if (response.redirected || (!response.ok && response.status !== 422)) {
    throw Object.assign(new Error(response.status), { reason: answer.getElementById("try-later")?.textContent });
  }
  for (const fresh of answer.querySelectorAll("body > [id]")) {
    const shown = document.getElementById(fresh.id);
    // A refused undo has no table on the desk to say so.
    if (!shown && !response.ok) document.getElementById("last-entry").append(fresh.querySelector("[data-errors]"));
    if (!shown) continue;
    for (const box of boxes(fresh)) box.setAttribute("value", "");
    for (const choice of fresh.querySelectorAll("[checked], [selected]")) {
      choice.removeAttribute("checked");
      choice.removeAttribute("selected");
    }
    patch(shown, fresh);
  }
  return response.ok;
}

async function sendWaiting() {
  while (waiting.length) {
    const entry = (sending = waiting.shift());
    let saved = false;
    try {
      saved = await send(entry);
      offline.hidden = true;
    } catch ({ reason }) {
      offline.textContent = reason ?? noAnswer;
      offline.hidden = false;
      // It may have been stored all the same. Sent again at this version, it counts once.
      versionSeen.set(entry.form, entry.typed.get("version"));
    }
    entriesSent += 1;
    if (!saved) {
      // What was typed after it would be stored as the wrong game.
      waiting.splice(0, Infinity, ...waiting.filter((later) => later.form !== entry.form));
      restore(entry.form, entry.typed);
      const first = boxes(entry.form).find((box) => box.value);
      first?.closest("details")?.setAttribute("open", "");
      first?.select();
    } else if ("over" in entry.form.dataset && entry.form.contains(document.activeElement)) {
      if (hasKeyboard) focusStart();
    }
  }
  sending = null;
  poll();
}

async function refresh() {
  if (sending || document.hidden) return;
  const before = entriesSent;
  const { response, page, isOurs } = await askForChanges();
  if (response.redirected) return location.reload();
  showWaits(response);
  if (!isOurs || sending || before !== entriesSent) return; // unchanged, or already out of date
  const fresh = page.getElementById("desk");
  for (const errors of desk.querySelectorAll(".table-card [data-errors]:not(:empty)")) {
    const table = fresh.querySelector(`#${errors.closest("form").id}`);
    table?.querySelector("[data-errors]").replaceWith(errors.cloneNode(true));
  }
  const hadFocus = desk.contains(document.activeElement);
  patch(desk, fresh);
  showWaits(response);
  desk.querySelectorAll(".table-card").forEach(showRest);
  if (hasKeyboard && hadFocus && !desk.contains(document.activeElement)) focusStart();
}

// A failed poll is only tried again. A failed entry is what deserves a warning.
const poll = keepPolling(refresh, () => ("pending" in desk.dataset ? PENDING_POLL_MS : POLL_MS));

desk.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches("[data-entry]")) return;
  if (isBlank(form)) versionSeen.delete(form);
  else if (!sending && !versionSeen.has(form)) versionSeen.set(form, form.elements.version.value);
  showRest(form);
});

// A whole game without the mouse: a digit marks a player, and Enter goes on to what is missing.
desk.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const form = target.form;
  if (!form?.matches(".table-card") || event.ctrlKey || event.altKey || event.metaKey) return;
  let next;
  if (target.type === "radio" && /^[1-9]$/.test(key)) {
    const seat = form.elements[target.name][key - 1];
    seat?.click();
    if (seat) next = form.querySelector(target.name === "caller" ? "[name=partner]" : "[name=bid]");
  } else if (key === "Enter" && target.name === "bid" && !form.elements.caller_points.value) {
    next = form.elements.caller_points;
  } else if (key === "Enter" && target.name.startsWith("total") && target.value) {
    next = [...form.querySelectorAll("[name^=total]")].find((box) => !box.value);
  } else if (key === "Enter" && target.matches("[data-points]") && target.value) {
    const blank = boxes(form).filter((box) => !box.value);
    const workedOut = "free" in target.dataset && !target.value.includes("-") ? 0 : 1;
    if (blank.length > workedOut) next = blank[0];
  }
  if (!next) return;
  event.preventDefault();
  next.focus();
});

desk.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.id === "finder") {
    event.preventDefault();
    findTable(form.elements[0]);
  } else if (form.matches("[data-entry]")) {
    event.preventDefault();
    const typed = new FormData(form);
    if (isBlank(form) && isSlip(form, event.timeStamp)) return;
    if (event.submitter?.name) typed.set(event.submitter.name, event.submitter.value);
    waiting.push({ form, typed, version: versionSeen.get(form) });
    versionSeen.delete(form);
    form.reset();
    showRest(form);
    for (const details of form.querySelectorAll("details")) details.open = false;
    if (document.activeElement.matches("input")) focusTable(form);
    if (!sending) sendWaiting();
  }
});

if (hasKeyboard) focusStart();
poll();
