// What this phone has entered and the site has not yet taken, kept across closed pages.
// An entry is { token, fields, summary }, and gains `refusal` and `wasNext` if it is turned down.

const KEY = `briscola-outbox:${location.pathname}`;
let inMemory = null; // once storage has failed, as it may in a private window

export function entries() {
  try {
    return inMemory ?? JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

function store(list) {
  try {
    if (list.length) localStorage.setItem(KEY, JSON.stringify(list));
    else localStorage.removeItem(KEY);
    inMemory = null;
  } catch {
    inMemory = list;
  }
}

export const unsent = () => entries().filter((entry) => !entry.refusal);

export const survivesReload = () => !inMemory?.length;

export function add(fields, summary) {
  // Not crypto.randomUUID, which plain HTTP lacks.
  const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
  store([...entries(), { token, fields, summary }]);
}

export function remove(token) {
  store(entries().filter((entry) => entry.token !== token));
}

export function refuse(token, refusal, wasNext) {
  store(entries().map((entry) => (entry.token === token ? { ...entry, refusal, wasNext } : entry)));
}
