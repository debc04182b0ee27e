// The boxes for a score. Each group's `data-points` or `data-total` is its sum, or 0 if it has none.

// When only one side's box is empty, it shows faintly the points that are left for that side.
function showRestIn(boxes, name) {
  const blank = boxes.filter((box) => !box.value.trim());
  const total = (blank.length === 1 && Number(blank[0].dataset[name])) || NaN;
  const rest = boxes.reduce((left, box) => left - Number(box.value), total);
  for (const box of boxes) box.placeholder = Number.isInteger(rest) && rest >= 0 && box === blank[0] ? rest : "";
}

export function showRest(container) {
  for (const name of ["points", "total"]) showRestIn([...container.querySelectorAll(`[data-${name}]`)], name);
  const question = container.querySelector("[data-all-tricks]");
  if (!question) return;
  const figures = [...container.querySelectorAll("[data-points]")].map(({ value }) => value.split(/\D+/));
  question.hidden = !figures.some((own) => own.includes("0") || own.includes(question.dataset.allTricks));
}

// A phone's keypad for numbers has no minus sign.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-sign]")) return;
  const box = target.parentElement.querySelector("input");
  box.value = box.value.startsWith("-") ? box.value.slice(1) : `-${box.value}`;
  box.focus();
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
