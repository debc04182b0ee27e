// What has been tapped so far. It stays on this device, so a game in progress is never public.

const PREFIX = "briscola:counting:";
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

// A browser may refuse storage; counting then still works, until the page is reloaded.
const unstored = new Map();

function read(key) {
  try {
    return unstored.get(key) || JSON.parse(localStorage.getItem(PREFIX + key)) || {};
  } catch {
    return {};
  }
}

function write(key, stored) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(stored));
    unstored.delete(key);
  } catch {
    unstored.set(key, stored);
  }
}

export function dropDraft(key) {
  unstored.delete(key);
  if (read(key).shape) localStorage.removeItem(PREFIX + key);
}

// The tool that was on the screen when the page was left, if any, and the game that it counted.
export function leftOpen(key) {
  const { open, game } = read(key);
  return open ? { kind: open, game } : null;
}

export class Draft {
  constructor(table, kind) {
    this.key = table.key;
    this.kind = kind;
    this.game = table.game;
    // Taps made for another kind of table would mean something else.
    this.shape = `${table.variant}:${table.seats.length}`;
    this.taps = this.stored()[kind] || [];
    this.table = table;
    this.steps = this.stored().steps || [0, 0];
  }

  // Each side's declarations or sweeps, which the cards do not show.
  get extra() {
    return this.table.extra ? this.steps.map((step) => this.table.extraFigures[step]) : null;
  }

  step(side, by) {
    this.steps[side] = Math.min(Math.max(this.steps[side] + by, 0), this.table.extraFigures.length - 1);
  }

  clear() {
    [this.taps, this.steps] = [[], [0, 0]];
  }

  save({ open }) {
    const changes = { [this.kind]: this.taps, steps: this.steps, open: open && this.kind, at: Date.now() };
    write(this.key, { ...this.stored(), ...changes });
  }

  markClosed() {
    if (read(this.key).open === this.kind) this.save({ open: false });
  }

  stored() {
    const stored = read(this.key);
    const { shape, game } = this;
    return stored.shape === shape && stored.game === game ? stored : { shape, game };
  }
}

function dropAbandoned() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  for (const key of names.map((name) => name.slice(PREFIX.length))) {
    // eslint-disable-next-line -- this `at` is a time
    if (Date.now() - read(key).at > KEPT_MS) dropDraft(key);
  }
}

try {
  dropAbandoned();
} catch {
  // No storage, so nothing to tidy.
}
