// A double tap counts once, or a quick answer between the two would have it take the tick back.

document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button.tick")) event.preventDefault();
});
