// A browser cannot tell how much of a site's zip is still to come, so the page asks.

const PAUSE_MS = 1000;
// With several web processes, only the one that makes the zip knows of it.
const MOST_MISSES = 5;

const link = document.getElementById("site-download");
const line = document.getElementById("site-progress");
const bar = line.querySelector("progress");
let timer;

async function look(misses) {
  const { percent } = await fetch(`${link.href}?progress`).then((answer) => answer.json()).catch(() => ({}));
  const isUnderWay = typeof percent === "number";
  line.hidden = !isUnderWay;
  if (isUnderWay) bar.value = percent;
  if (isUnderWay || misses < MOST_MISSES) lookSoon(isUnderWay ? 0 : misses + 1);
}

function lookSoon(misses) {
  clearTimeout(timer);
  timer = setTimeout(look, PAUSE_MS, misses);
}

link.addEventListener("click", () => lookSoon(0));
