// A bracket that is larger than its frame opens on the first match of the round in play.

const MARGIN = 8;

for (const round of document.querySelectorAll(".bracket [data-in-play]")) {
  const frame = round.closest(".bracket");
  const match = frame.querySelector(round.hash);
  frame.scrollLeft = round.offsetLeft - round.parentElement.firstElementChild.offsetLeft;
  frame.scrollTop += match.getBoundingClientRect().top - round.getBoundingClientRect().bottom - MARGIN;
}
