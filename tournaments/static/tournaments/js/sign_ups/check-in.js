// The list at the door: it narrows as a name is typed, and a tap does not reload the page.

import "../entrants/ticks.js";
import { namedSubmitter } from "../web/dom.js";
import { narrowList } from "../web/names.js";
import { patch } from "../web/patch.js";

const form = document.getElementById("arrivals");
const box = document.getElementById("search");
const failure = document.getElementById("failure");
let sending = Promise.resolve();

async function send(address, body) {
  const response = await fetch(address, { method: "POST", body });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById(form.id)) return location.reload(); // the session has expired
  for (const part of page.querySelectorAll("[data-fresh]")) {
    patch(document.getElementById(part.id), part);
  }
  failure.hidden = true;
  narrowList();
  const refusal = document.querySelector("#tally [role=alert]");
  if (refusal) refusal.scrollIntoView({ block: "nearest" });
}

function showFailure() {
  failure.hidden = false;
  failure.scrollIntoView({ block: "nearest" });
}

function tick(event) {
  event.preventDefault();
  const { formAction, name, value } = namedSubmitter(form);
  const body = new FormData(form);
  body.set(name, value);
  // One at a time, so that an older answer cannot undo a newer one on the page.
  sending = sending.then(() => send(formAction, body)).catch(showFailure);
}

if (form) form.addEventListener("submit", tick);
if (box) {
  box.addEventListener("input", narrowList);
  box.addEventListener("focus", () => box.select()); // the next name replaces the last one
}
