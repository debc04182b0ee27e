// Opens the card picker or the pile counter of counting/counting.html, and hands its game to the host.

import { Board } from "./board.js";
import { CaptureCounter } from "./captures.js";
import { Draft, dropDraft, leftOpen } from "./drafts.js";
import { Picker } from "./picker.js";
import { PileCounter } from "./pile.js";

const TOOLS = { tricks: Picker, pile: PileCounter, captures: CaptureCounter };

// A patch may give the element another key before its host has saved the game.
const acceptedKeys = new WeakMap();

const hostOf = (key) => [...document.querySelectorAll(".counting")].find((host) => host.dataset.key === key);

function tableOf(host) {
  const names = (kind) => [...host.querySelectorAll(`[data-${kind}]`)].map((name) => name.value);
  const { key, game, name, trumps, url, variant, pack, players, tricks, extra, extraFigures } = host.dataset;
  return {
    key,
    game,
    name,
    trumps,
    parts: Number(host.dataset.parts),
    lastTrick: Number(host.dataset.lastTrick),
    extra,
    extraFigures: extraFigures.split(",").map(Number),
    url,
    variant,
    pack,
    players: Number(players),
    tricks: Number(tricks),
    contracts: "contracts" in host.dataset,
    rules: JSON.parse(host.dataset.rules),
    seats: names("seat"),
    sides: names("side"),
  };
}

function saved({ target }) {
  dropDraft(acceptedKeys.get(target) || target.dataset.key);
}

function handOver(host, key, record) {
  if ("alone" in host.dataset) return dropDraft(key);
  acceptedKeys.set(host, key);
  host.addEventListener("briscola:saved", saved); // heard even if it has left the page by then
  host.dispatchEvent(new CustomEvent("briscola:game", { bubbles: true, detail: record }));
}

function open(host, kind) {
  const table = tableOf(host);
  const dialog = document.importNode(host.querySelector("template").content.firstElementChild, true);
  const board = new Board(dialog, table);
  const draft = new Draft(table, kind);
  const tool = new TOOLS[kind](table, draft, board);
  function close() {
    draft.markClosed();
    if (dialog.close) dialog.close();
    dialog.remove();
  }
  const actions = {
    undo: () => draft.taps.pop(),
    next: () => draft.taps.push("next"),
    restart: () => confirm(board.say("sure")) && draft.clear(),
    close,
    accept() {
      close();
      handOver(hostOf(table.key) || host, table.key, tool.record());
    },
  };

  dialog.addEventListener("click", ({ target }) => {
    const button = target.closest("button:not([aria-disabled=true])");
    if (!button) return;
    const { do: action, card, answer, step, of } = button.dataset;
    if (action) actions[action]();
    else if (step) draft.step(Number(of), Number(step));
    else tool.tap(card || Number(answer));
    if (!dialog.isConnected) return;
    draft.save({ open: true });
    tool.show();
  });
  dialog.addEventListener("close", () => dialog.isConnected && close()); // by Escape

  // In the body, out of the way of the host's form and of whatever patches the page.
  document.body.append(dialog);
  dialog.dataset.kind = kind;
  // eslint-disable-next-line no-restricted-properties
  if (dialog.showModal) dialog.showModal();
  else dialog.setAttribute("open", ""); // Safari before 15.4 has no dialogs, only their styles
  draft.save({ open: true });
  tool.show();
}

function resume(host, { kind, game }) {
  if (game) host.dataset.game = game;
  open(host, kind);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".counting > button");
  if (button) open(button.closest(".counting"), button.dataset.count);
});
document.addEventListener("briscola:saved", saved, { capture: true });

const interrupted = [...document.querySelectorAll(".counting")].find(({ dataset }) => leftOpen(dataset.key));
if (interrupted) resume(interrupted, leftOpen(interrupted.dataset.key));
