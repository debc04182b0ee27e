// An entrant's page. Everything entered goes into the outbox first.

import { last, namedSubmitter, objectOf, setChildren } from "../web/dom.js";
import { standing } from "../web/match-end.js";
import * as outbox from "../web/outbox.js";
import { patch } from "../web/patch.js";
import { showRest } from "../web/points.js";
import { ask, askForChanges, isNewRelease } from "../web/poll.js";
import { fill, filledFields, inWords, isBlank } from "../web/typed.js";

const POLL_MS = 5000;
const RETRY_MS = 2000;
const SENDING_TIMEOUT_MS = 15000;
const SLIP_MS = 700; // a second tap this soon would land on whatever took the first one's place
const [STALE_CSRF, LINK_IS_DEAD, REFUSED] = [403, 410, 422];

const byId = (id) => document.getElementById(id);
const play = byId("play");
const facts = byId("facts").dataset;
const form = byId("entry");
// The game's number when typing began: an opponent may send the same game meanwhile.
let typing = null;
// How many games in a row, from the first, were typed here. The next repeats no other phone's.
let typedHere = 0;
const noConnection = byId("offline").textContent;
let cutOff = false;
let tryLater = {}; // the wait that the site has asked for, and its reason if it gave one
let lastTap = -SLIP_MS;
let outdated = false;

const focusEntry = () => byId("typed").querySelector("input, select, button").focus();
const gameNumber = (entryNumber) => entryNumber + Number(facts.ahead || 0);

const unsentHere = () => outbox.unsent().map(({ fields }) => fields).filter(({ match }) => match === facts.match);

function nextNumber() {
  const after = (next, { undo, cancels, number }) => (cancels ? next : undo ? number : Math.max(next, number + 1));
  return unsentHere().reduce(after, Number(facts.games) + 1);
}

function isDecidedHere() {
  const entries = unsentHere().filter(({ cancels }) => !cancels);
  const games = entries.filter(({ number }) => number > Number(facts.games));
  return games.length > 0 && !entries.some(({ undo }) => undo) && standing(facts.end, games).isOver;
}

function enter(fields, summary) {
  for (const entry of outbox.entries()) {
    const replaced = entry.fields.match === facts.match && entry.fields.number === fields.number;
    if (entry.refusal && replaced) outbox.remove(entry.token);
  }
  outbox.add({ ...fields, match: facts.match, version: facts.version }, summary);
  render();
  sync();
}

function notice(entry, isLast) {
  const { fields, refusal, summary, token } = entry;
  const kind = entry.isQuestion ? "doubted" : refusal ? "refused" : "unsent";
  const node = byId(kind).content.firstElementChild.cloneNode(true);
  const drop = (selector) => node.querySelectorAll(selector).forEach((button) => button.remove());
  node.id = `entry-${token}`;
  node.dataset.token = token;
  const game = fields.whole ? "" : `${facts.game || byId("outbox").dataset.game} ${gameNumber(fields.number)}: `;
  node.querySelector("[data-summary]").textContent = game + summary;
  if (refusal) node.querySelector("[data-reason]").textContent = refusal;
  const isGameInPlay = !fields.undo && fields.match === facts.match;
  if (!isGameInPlay || !isLast) drop("[data-cancel]");
  if (!isGameInPlay || entry.wasNext) drop("[data-again]");
  return node;
}

function render() {
  const unsent = outbox.unsent();
  const lastGame = last(unsent.filter(({ fields }) => !fields.cancels)) || {};
  const fresh = byId("outbox").cloneNode();
  fresh.append(...outbox.entries().map((entry) => notice(entry, entry.token === lastGame.token)));
  patch(byId("outbox"), fresh);
  play.toggleAttribute("data-unsent", unsent.length > 0);
  const trouble = tryLater.reason || noConnection;
  if (byId("offline").textContent !== trouble) byId("offline").textContent = trouble;
  byId("offline").hidden = !tryLater.reason && (!cutOff || unsent.length > 0);
  byId("decided").hidden = !isDecidedHere();
  form.hidden = facts.match !== form.dataset.match || "over" in facts || !byId("decided").hidden;
  if (form.hidden) return;
  if (byId("game-number")) byId("game-number").textContent = gameNumber(typing || nextNumber());
  showRest(byId("typed"));
}

function clearForm() {
  typing = null;
  fill(byId("typed"), {});
}

// The form is swapped whole for a new match, so that nothing typed for the last one stays in it.
function takeForm(fresh) {
  document.querySelectorAll(".counter [data-do=close]").forEach((button) => button.click());
  [typing, typedHere] = [null, 0];
  form.dataset.match = fresh.dataset.match;
  setChildren(form, ...fresh.childNodes);
  // A script that is put into a page this way does not run by itself.
  import(form.querySelector("script").src).catch(() => (outdated = true));
}

// Shows the page that comes back, and gives its status; throws when nothing useful does.
function show({ response, page, isOurs }) {
  const { status } = response;
  if (status === LINK_IS_DEAD) location.reload();
  const ms = 1000 * Number(response.headers.get("Retry-After"));
  tryLater = status === 204 ? { ms } : {};
  if (status === 204 || status === STALE_CSRF) return status;
  const reason = page.getElementById("try-later");
  if (reason) tryLater = { reason: reason.textContent, ms };
  if (!isOurs) throw new Error(`HTTP ${status}`);
  if (isNewRelease(page)) outdated = true;
  const freshForm = page.getElementById("entry");
  if (freshForm && freshForm.dataset.match && freshForm.dataset.match !== form.dataset.match) takeForm(freshForm);
  const news = [...page.querySelectorAll("#sheet > .question, #sheet > .notice")].find(({ id }) => !byId(id));
  for (const part of play.querySelectorAll("[data-live]")) {
    const update = page.getElementById(part.id);
    if (update) patch(part, update);
  }
  if (news && !document.activeElement.matches("input")) byId(news.id).scrollIntoView({ block: "nearest" });
  return status;
}

async function send({ token, fields }) {
  const body = new URLSearchParams({ ...fields, token });
  const options = () => ({ method: "POST", body, headers: { "X-CSRFToken": facts.csrf } });
  const post = async () => show(await ask(facts.send, options(), SENDING_TIMEOUT_MS));
  let status = await post();
  if (status === STALE_CSRF) {
    show(await ask(location.pathname));
    status = await post();
  }
  if (status === 200) {
    outbox.remove(token);
    return render();
  }
  if (status !== REFUSED) throw new Error(`HTTP ${status}`);
  // Sent again as it is, a game that is already the next one would only be refused again.
  const isQuestion = "question" in facts;
  const wasNext = !isQuestion && fields.number === Number(facts.games) + 1;
  outbox.update(token, { refusal: facts.refusal, wasNext, isQuestion });
  if (wasNext && fields.match === form.dataset.match && isBlank(byId("typed"))) fill(byId("typed"), fields);
  render();
  byId("outbox").scrollIntoView({ block: "nearest" });
}

async function refresh() {
  show(await askForChanges());
  if (outdated && outbox.survivesReload()) location.reload();
}

function pause(failures) {
  cutOff = failures >= 2;
  render();
  const { ms } = tryLater;
  tryLater = { reason: tryLater.reason };
  return ms || (outbox.unsent().length ? RETRY_MS : POLL_MS);
}

function takeBack(fields) {
  enter({ ...fields, undo: 1 }, byId("outbox").dataset.takenBack);
}

function confirmClaim({ confirm, record, summary, whole }) {
  const number = Number(confirm);
  if ((typing || nextNumber()) <= number) clearForm();
  enter({ number, record, whole: whole !== undefined }, summary);
}

play.addEventListener("click", ({ target, timeStamp }) => {
  if (target.closest("[data-count]")) target.closest(".counting").dataset.game = nextNumber();
  const button = target.closest("#sheet button, #outbox button");
  if (!button) return;
  const action = button.dataset;
  const entry = outbox.entries().find(({ token }) => button.closest(`[data-token="${token}"]`));
  if ("dispute" in action) return focusEntry();
  if (timeStamp - lastTap < SLIP_MS) return;
  lastTap = timeStamp;
  if (action.confirm) confirmClaim(action);
  if (action.takeBack) takeBack({ number: Number(action.takeBack) });
  if (!entry) return;
  outbox.remove(entry.token);
  // It may have arrived although its reply did not, so the site is told as well.
  if ("cancel" in action) takeBack({ number: entry.fields.number, cancels: entry.token });
  if ("again" in action) enter({ ...entry.fields, number: nextNumber(), sure: "sure" in action }, entry.summary);
  render();
});

form.addEventListener("input", () => {
  typing = isBlank(byId("typed")) ? null : typing || nextNumber();
  render();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [filled, button] = [filledFields(byId("typed")), namedSubmitter(form)];
  const fields = objectOf(filled.map((field) => [field.name, field.value]));
  const summary = filled.map((field) => inWords(field));
  if (button) {
    fields[button.name] = button.value;
    summary.push(button.getAttribute("aria-label") || button.textContent);
  }
  if (!summary.length) return focusEntry();
  fields.whole = "line" in fields || Object.keys(fields).some((name) => name.startsWith("total"));
  const number = typing || nextNumber();
  clearForm();
  document.activeElement.blur();
  const sure = number === typedHere + 1;
  if (sure) typedHere = number;
  enter({ ...fields, number, sure }, summary.join(", "));
});

form.addEventListener("briscola:game", ({ detail, target }) => {
  const number = Number(target.dataset.game) || nextNumber();
  if (typing === number) clearForm();
  enter({ number, record: JSON.stringify(detail) }, byId("outbox").dataset.counted);
  target.dispatchEvent(new CustomEvent("briscola:saved", { bubbles: true }));
  byId("outbox").scrollIntoView({ block: "center" });
});

window.addEventListener("storage", render);
const sync = outbox.keepSending({ send, refresh, pause });
sync();
