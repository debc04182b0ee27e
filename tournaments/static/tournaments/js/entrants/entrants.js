// Keeps the organiser's hands on the keyboard while a queue gives its names.

import "./ticks.js";
import { last } from "../web/dom.js";
import "./in-place.js";

const nameBoxes = () => [...document.querySelectorAll("[data-entry] input[list]")];

function focusEntry() {
  const question = document.querySelector("[data-entry] [type=radio][aria-invalid]");
  const boxes = nameBoxes();
  const first = question || boxes.find((box) => !box.value) || boxes[0];
  if (first) first.focus();
}

// Enter goes to the next empty box, and adds the entrant once there is none.
document.addEventListener("keydown", (event) => {
  const boxes = nameBoxes();
  if (event.key !== "Enter" || event.isComposing || !boxes.includes(event.target)) return;
  const next = boxes.slice(boxes.indexOf(event.target) + 1).find((box) => !box.value.trim());
  if (next && event.target.value.trim()) {
    event.preventDefault();
    // After the browser has put a highlighted suggestion in the box.
    setTimeout(() => next.focus());
  }
});

// The boxes are emptied as an entry leaves, so that the next can be typed while it is saved.
let sent = [];
let typedSince = [];
const typed = () => nameBoxes().map((box) => box.value);
const fill = (values) => nameBoxes().forEach((box, index) => (box.value = values[index] || ""));

function onEntry(step, act) {
  document.addEventListener(`in-place:${step}`, ({ target }) => target.id === "entry" && act());
}

onEntry("sent", () => {
  sent = typed();
  fill([]);
  focusEntry();
});
onEntry("answered", () => (typedSince = typed()));
onEntry("failed", () => fill(sent));
onEntry("renewed", () => {
  const accepted = !typed().some(Boolean);
  if (accepted) fill(typedSince);
  const resumeAt = accepted && last(nameBoxes().filter((box) => box.value));
  if (resumeAt) resumeAt.focus();
  else focusEntry();
});

// On a phone, the keyboard would cover the page before it had been read.
if (matchMedia("(pointer: fine)").matches) focusEntry();
