// A bracket that is wider than the screen opens on the round in play.

for (const round of document.querySelectorAll(".bracket [data-in-play]")) {
  round.closest(".bracket").scrollLeft = round.offsetLeft - round.parentElement.firstElementChild.offsetLeft;
}
