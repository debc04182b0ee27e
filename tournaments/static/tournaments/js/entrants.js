// Keeps the organiser's hands on the keyboard while a queue gives its names.

const nameBoxes = () => [...document.querySelectorAll("[data-entry] input[list]")];

function focusEntry() {
  const question = document.querySelector("[data-entry] [type=radio][aria-invalid]");
  const boxes = nameBoxes();
  (question ?? boxes.find((box) => !box.value) ?? boxes[0])?.focus();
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

// Nothing here is animated, and a wait before the focus returns would drop keystrokes.
Object.assign(htmx.config, { defaultSettleDelay: 0, attributesToSettle: [] });

// The boxes are emptied as an entry leaves, so that the next can be typed while it is saved.
let sent = [];
let typedSince = [];
const fill = (values) => nameBoxes().forEach((box, index) => (box.value = values[index] ?? ""));
const isEntry = (event) => event.detail.target.matches("[data-entry]");

document.addEventListener("htmx:beforeSend", (event) => {
  if (!isEntry(event)) return;
  sent = nameBoxes().map((box) => box.value);
  fill([]);
  focusEntry();
});

document.addEventListener("htmx:load", ({ target }) => {
  if (!target.matches("[data-entry]")) return;
  const accepted = nameBoxes().every((box) => !box.value);
  const resumeAt = typedSince.findLastIndex(Boolean);
  if (accepted) fill(typedSince);
  if (accepted && resumeAt >= 0) nameBoxes()[resumeAt].focus();
  else focusEntry();
});

// An expired session answers with the sign-in page, which has nothing to swap in.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, isError } = event.detail;
  typedSince = nameBoxes().map((box) => box.value);
  if (!isError && new URL(xhr.responseURL).pathname !== location.pathname) {
    event.preventDefault();
    location.reload();
  }
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, (event) => {
    if (isEntry(event)) fill(sent);
    const notice = event.detail.target.querySelector("[data-failure]");
    notice.hidden = false;
    notice.scrollIntoView({ block: "nearest" });
  });
}

// On a phone, the keyboard would cover the page before it had been read.
if (matchMedia("(pointer: fine)").matches) focusEntry();
