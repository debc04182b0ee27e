// Keeps the line about the second copy up to date.

import { ask, keepPolling } from "./poll.js";

const POLL_MS = 10000;

async function look() {
  const time = document.getElementById("copies");
  if (!time) return;
  const { page } = await ask(time.dataset.source);
  for (const line of [time, document.getElementById("copies-fault")]) {
    const fresh = page.getElementById(line.id);
    if (fresh && fresh.textContent !== line.textContent) line.replaceWith(fresh);
  }
}

keepPolling(look, () => POLL_MS);
