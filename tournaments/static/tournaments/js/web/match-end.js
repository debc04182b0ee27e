// How a match will stand once the entries that wait are stored. The site says which leads end it
// (`match_end.py`) and judges every score: this only tells a page when to move on.

const LONGEST_MATCH = 100; // two figures that make more are card points
const TWO_SCORES = /^(-?\d+)(?:\s+|\s*[-–:/]\s*)(-?\d+)$/;

const sum = (figures) => figures.reduce((total, figure) => total + figure, 0);
const plus = (figures, more) => figures.map((figure, side) => figure + more[side]);
const plain = (text) => (text || "").trim().replace(/−/g, "-");

export const holdsBoth = (text) => TWO_SCORES.test(plain(text));

// By side, with null for a blank. One box may hold both, beginning with that of its own side.
function typedIn(fields, prefix, { sides, signed }) {
  const texts = Array.from({ length: sides }, (_, side) => plain(fields[prefix + side]));
  const pair = sides === 2 && !(texts[0] && texts[1]) && texts.join("").match(TWO_SCORES);
  if (!pair) return texts.map((text) => (text ? Number(text) : null));
  const figures = [Number(pair[1]), signed ? Number(pair[2]) : Math.abs(pair[2])];
  return texts[0] ? figures : figures.reverse();
}

function withTheRest(typed, total) {
  const blanks = typed.filter((figure) => figure === null).length;
  if (blanks > (total ? 1 : 0) || typed.some(Number.isNaN)) return null;
  return typed.map((figure) => (figure === null ? total - sum(typed) : figure));
}

function bestOf(figures, { lowest }) {
  const best = (lowest ? Math.min : Math.max)(...figures);
  return figures.indexOf(best) === figures.lastIndexOf(best) ? figures.indexOf(best) : null;
}

// The record that the site will make of a form's fields, as in `PointsEntryForm`.
function recordOf(fields, end, turn, isFirst) {
  if (fields.record) return JSON.parse(fields.record);
  if (fields.verdict) return { winner: JSON.parse(fields.verdict.split(":")[1] || "null") };
  const briscola = (pair) => (sum(pair) <= LONGEST_MATCH ? { games_won: pair } : { points: pair });
  if (fields.line) {
    const line = (fields.line.match(/\d+/g) || []).map(Number);
    if (fields.first === "1") line.reverse();
    return line.length !== 2 ? {} : turn.isBriscola ? briscola(line) : { games_won: line };
  }
  const [typed, totals] = ["points", "total"].map((prefix) => typedIn(fields, prefix, end));
  if (totals.some((total) => total !== null)) return { scores: withTheRest(totals, end.sumOfTotals) };
  const deal = typedIn(fields, "deal", end);
  if (deal.some((figure) => figure !== null)) return { points: withTheRest(deal, 0) };
  if (isFirst && end.totalsComeFirst) return { scores: withTheRest(typed, 0) };
  if (turn.isFree) return { score: withTheRest(typed, 0) };
  const [highest, hasBoth] = [Math.max(...typed), !typed.includes(null)];
  if (end.sides === 2 && turn.total && sum(typed) !== turn.total) {
    const areTotals = highest > turn.total || (hasBoth && sum(typed) >= 2 * turn.total);
    if (areTotals && isFirst && end.takesTotals && !turn.target && !end.target) return { scores: withTheRest(typed, end.sumOfTotals) };
    if (turn.isBriscola && hasBoth && !(fields.points0 && fields.points1)) return briscola(typed);
    if (hasBoth && highest >= turn.target && !(turn.marks && 2 * sum(typed) > turn.total)) return { score: typed };
  }
  const declared = typedIn(fields, "declared", end).map(Number);
  return { points: withTheRest(typed, turn.total), declared, all_tricks: fields.all_tricks === "yes" };
}

function marksFor(points, { marks, allTricks }, hasAllTricks) {
  if (hasAllTricks && points) return allTricks;
  return Math.max(0, ...marks.filter(([least]) => points >= least).map(([, given]) => given));
}

// A form's fields, in the shape that the site gives to an entry that it has stored.
function entryOf(fields, end, turn, isFirst) {
  const record = recordOf(fields, end, turn, isFirst);
  if (fields.forfeit || fields.time_called) return { closes: true };
  if (record.scores) return end.takesTotals ? { totals: record.scores } : { closes: true };
  if (fields.thrown_in === "passed" || record.passed) return { counts: end.passCounts };
  if (fields.caller || "caller" in record) return { counts: !fields.thrown_in };
  if (record.games_won) return { line: record.games_won };
  const deal = record.points && (record.declared ? plus(record.points, record.declared) : record.points);
  if (deal && turn.target) return { points: deal, towards: turn.marks ? deal.map((own) => marksFor(own, turn, record.all_tricks)) : deal };
  const points = deal || record.score;
  const winner = points ? bestOf(points, turn) : record.winner;
  return { winner, points, counts: winner === null ? end.pattaCounts : winner !== undefined };
}

function addUp(entries, end) {
  const nothing = Array(end.sides).fill(0);
  const turnAfter = (played) => end.turns[played % end.turns.length];
  let [won, totals, running, played] = [nothing, nothing, null, 0];
  let beforeGame = nothing; // the totals, without the deals of a game that is still going on
  for (const entry of entries) {
    let { winner, counts } = entry;
    if (entry.towards) {
      running = plus(running || nothing, entry.towards);
      counts = Math.max(...running) >= turnAfter(played).target && bestOf(running, {}) !== null;
      winner = counts ? bestOf(running, turnAfter(played)) : null; // taking a deal wins no game
      if (counts) running = null;
    } else if (counts || entry.line || entry.totals) [totals, running] = [beforeGame, null];
    if (entry.line) played += sum(entry.line) - sum(won);
    won = entry.line || won.map((games, side) => games + (side === winner));
    if (entry.totals) [totals, played] = [entry.totals, end.leads.length - 1];
    else if (counts) played += 1;
    if (entry.points) totals = plus(totals, entry.towards || entry.points);
    if (!running) beforeGame = totals;
  }
  const hasPoints = entries.some((entry) => entry.points || entry.totals);
  const [best, second] = [...(end.onPoints && hasPoints ? totals : won)].sort((a, b) => (end.onPoints && hasPoints && turnAfter(0).lowest ? a - b : b - a));
  const lead = end.leads[Math.min(played, end.leads.length - 1)];
  const isDecided = lead !== null && !running && Math.abs(best - second) >= lead && (!end.target || Math.max(...totals) >= end.target);
  const figures = end.showsPoints && hasPoints ? totals : won;
  return { entries, figures, running, next: turnAfter(played), isOver: isDecided || entries.some(({ closes }) => closes) };
}

// `facts` is the site's JSON, and `waiting` the fields of each entry that is not stored yet.
export function standing(facts, waiting) {
  const end = JSON.parse(facts);
  const entries = end.entries;
  for (const fields of waiting) {
    if (fields.undo) entries.pop();
    else entries.push(entryOf(fields, end, addUp(entries, end).next, !entries.length));
  }
  return addUp(entries, end);
}
