// The TV. It never reloads: that would leave full screen, and could end on the browser's error page.

import { patch } from "./patch.js";
import { setServerTime, showClock } from "./screen-clock.js";
import { showPage, turnPage } from "./screen-pages.js";

const PAGE_MS = 10000;
const POLL_MS = 3000;
const TIMEOUT_MS = 10000;
const TICK_MS = 250;

const screen = document.getElementById("screen");
let failures = 0;

const stylesheets = (page) => [...page.querySelectorAll("link[rel=stylesheet]")];
const release = (page) => stylesheets(page)[0].getAttribute("href");

// A new release's styles replace the old only once they have all arrived.
async function restyle(fresh) {
  const old = stylesheets(document);
  const links = stylesheets(fresh);
  const loaded = links.map(
    (link) => new Promise((onload, onerror) => Object.assign(link, { onload, onerror })),
  );
  document.head.append(...links);
  try {
    await Promise.all(loaded);
  } catch (error) {
    links.forEach((link) => link.remove());
    throw error;
  }
  old.forEach((link) => link.remove());
}

async function update(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const freshScreen = fresh.getElementById("screen");
  if (!freshScreen) throw new Error("Not the screen: perhaps the Wi-Fi's sign-in page");
  if (release(fresh) !== release(document)) await restyle(fresh);
  document.title = fresh.title;
  document.documentElement.lang = fresh.documentElement.lang;
  patch(screen, freshScreen);
  showClock();
  showPage();
}

async function refresh(signal) {
  const headers = { "If-None-Match": screen.dataset.etag };
  const response = await fetch(location.pathname, { headers, cache: "no-store", signal });
  if (!response.ok && response.status !== 304) throw new Error(`HTTP ${response.status}`);
  if (response.headers.has("Server-Time")) setServerTime(response.headers.get("Server-Time"));
  if (response.ok) await update(await response.text());
}

async function poll() {
  const request = new AbortController();
  const timeout = setTimeout(() => request.abort(), TIMEOUT_MS);
  try {
    await refresh(request.signal);
    failures = 0;
  } catch {
    failures += 1;
  }
  clearTimeout(timeout);
  setTimeout(poll, POLL_MS);
  document.getElementById("offline").hidden = failures < 2;
}

// Browsers offer this only over HTTPS or on the laptop itself.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("click", ({ target }) => {
  if (target.id === "full-screen") document.documentElement.requestFullscreen?.();
});
document.addEventListener("visibilitychange", stayAwake);
window.addEventListener("resize", showPage);
setInterval(turnPage, PAGE_MS);
setInterval(showClock, TICK_MS);
showPage();
stayAwake();
poll();
