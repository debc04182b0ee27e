// Keeps a public page up to date by asking for it again with its ETag.

const INTERVAL_MS = 5000;
const LONGEST_WAIT_MS = 20000;
const TIMEOUT_MS = 10000;

const status = document.getElementById("live-status");
let etag = status.dataset.etag;
let failures = 0;
let timer;
let asking = false;

// Changing only what differs keeps scroll positions, focus and open details.
function patch(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = fresh.nodeValue;
    return;
  }
  patchAttributes(node, fresh);
  patchChildren(node, fresh);
}

function patchAttributes(node, fresh) {
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue; // the reader's choice
    const value = fresh.getAttribute(name);
    if (value === null) node.removeAttribute(name);
    else if (value !== node.getAttribute(name)) node.setAttribute(name, value);
  }
}

function patchChildren(parent, freshParent) {
  const key = (node) => `${node.nodeName}#${node.id ?? ""}`;
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(key(node))) spare.set(key(node), []);
    spare.get(key(node)).push(node);
  }
  const pairs = [...freshParent.childNodes].map((fresh) => [spare.get(key(fresh))?.shift(), fresh]);
  for (const node of [...spare.values()].flat()) node.remove();

  // Moving an element would reset it, so the blank text between elements moves instead.
  let next = parent.firstChild;
  for (const [kept, fresh] of pairs) {
    if (kept?.nodeType === Node.ELEMENT_NODE) {
      while (next && next.nodeType !== Node.ELEMENT_NODE) next = next.nextSibling;
    }
    if (kept === next) next = next.nextSibling;
    else parent.insertBefore(kept ?? fresh, next);
    if (kept) patch(kept, fresh);
  }
}

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const release = (page) => page.querySelector("link[rel=stylesheet]").getAttribute("href");
  if (release(fresh) !== release(document) || fresh.documentElement.lang !== document.documentElement.lang) {
    location.reload();
    return;
  }
  document.title = fresh.title;
  patch(document.querySelector("main"), fresh.querySelector("main"));
}

async function refresh() {
  const request = new AbortController();
  const timeout = setTimeout(() => request.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(location.pathname, {
      headers: { "If-None-Match": etag },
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
