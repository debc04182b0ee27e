// Keeps a public page up to date by asking for it again with its ETag.

import { patch } from "./patch.js";

const INTERVAL_MS = 5000;
const LONGEST_WAIT_MS = 20000;
const TIMEOUT_MS = 10000;

const status = document.getElementById("live-status");
let etag = status.dataset.etag;
let failures = 0;
let timer;
let asking = false;

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const release = (page) => page.querySelector("link[rel=stylesheet]").getAttribute("href");
  if (release(fresh) !== release(document) || fresh.documentElement.lang !== document.documentElement.lang) {
    location.reload();
    return;
  }
  document.title = fresh.title;
  // What the reader is working with stays as it is.
  for (const kept of document.querySelectorAll("[data-kept]")) {
    fresh.getElementById(kept.id)?.replaceWith(kept.cloneNode(true));
  }
  patch(document.querySelector("main"), fresh.querySelector("main"));
  document.dispatchEvent(new Event("live:changed"));
}

async function refresh() {
  const request = new AbortController();
  const timeout = setTimeout(() => request.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(location.pathname, {
      headers: etag ? { "If-None-Match": etag } : {},
      cache: "no-store",
      signal: request.signal,
    });
    if (response.status === 404) {
      location.reload();
    } else if (response.ok) {
      show(await response.text());
      etag = response.headers.get("ETag");
    } else if (response.status !== 304) {
      throw new Error(`HTTP ${response.status}`);
    }
  } finally {
    clearTimeout(timeout);
  }
}

async function poll() {
  if (document.hidden || asking) return;
  asking = true;
  try {
    await refresh();
    failures = 0;
  } catch {
    failures += 1;
  }
  asking = false;
  status.firstElementChild.hidden = failures < 2;
  schedule();
}

function schedule() {
  const wait = Math.min(INTERVAL_MS * Math.max(failures, 1), LONGEST_WAIT_MS);
  clearTimeout(timer);
  // The jitter keeps a room of phones from asking all at once.
  timer = setTimeout(poll, wait * (0.8 + 0.4 * Math.random()));
}

document.addEventListener("visibilitychange", poll);
window.addEventListener("online", poll);
schedule();
