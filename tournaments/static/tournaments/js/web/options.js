// Shows only what applies. data-shown-when (on a field or any element) and data-offered-when
// (on one choice) list the fields that decide it, each with the values that it must have,
// or must not have if its name ends in "!", as in "variant:pairs:triples hands_in!:games-won".
// Of two that are joined by "|", one is enough.

// A choice that was withdrawn while selected, to be selected again when it is back on offer.
const displaced = new Map();

const choiceOwner = (element) => element.closest("select, .field");

function holds(conditions) {
  return conditions.split(" ").filter(Boolean).every((either) => either.split("|").some((condition) => {
    const [field, ...values] = condition.split(":");
    const [name, reversed] = [field.replace("!", ""), field.endsWith("!")];
    const control = document.querySelector(`select[name="${name}"], [name="${name}"]:checked`);
    if (!control) return reversed;
    const own = control.dataset.shownWhen;
    return reversed !== (values.includes(control.value) && (!own || holds(own)));
  }));
}

function select(choice) {
  choice[choice.matches("option") ? "selected" : "checked"] = true;
}

function offerWhatSuits(field) {
  const choices = [...field.querySelectorAll("option, [type=radio]")];
  for (const choice of choices.filter((choice) => choice.dataset.offeredWhen)) {
    choice.disabled = !holds(choice.dataset.offeredWhen);
    (choice.matches("option") ? choice : choice.closest("label").parentElement).hidden = choice.disabled;
  }
  const current = choices.find((choice) => choice.matches(":checked"));
  if (displaced.has(field) && !displaced.get(field).disabled) {
    select(displaced.get(field));
    displaced.delete(field);
  } else if (current && current.disabled) {
    if (!displaced.has(field)) displaced.set(field, current);
    select(choices.find((choice) => !choice.disabled) || current);
  }
}

function showWhatApplies() {
  new Set([...document.querySelectorAll("[data-offered-when]")].map(choiceOwner)).forEach(offerWhatSuits);
  for (const element of document.querySelectorAll("[data-shown-when]")) {
    const field = element.closest("[data-option]") || element.closest(".field");
    const shown = element.matches("input, select, textarea") ? field : element;
    shown.hidden = !holds(element.dataset.shownWhen);
  }
}

document.addEventListener("change", ({ target }) => {
  displaced.delete(choiceOwner(target));
  showWhatApplies();
});
window.addEventListener("pageshow", showWhatApplies);
showWhatApplies();
