// Shows an option only while the field named in data-shown-by has a value in data-shown-for.

function showWhatApplies() {
  for (const input of document.querySelectorAll("[data-shown-by]")) {
    const { value } = input.form.elements[input.dataset.shownBy];
    const option = input.closest("[data-option]") ?? input.closest(".field");
    option.hidden = !input.dataset.shownFor.split(" ").includes(value);
  }
}

document.addEventListener("change", showWhatApplies);
window.addEventListener("pageshow", showWhatApplies);
showWhatApplies();
