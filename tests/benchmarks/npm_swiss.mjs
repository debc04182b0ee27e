// Reads Swiss states as JSON, and writes what tournament-pairings made of each and its CPU time.
import { readFileSync } from "node:fs";
import { Swiss } from "tournament-pairings";

const results = JSON.parse(readFileSync(0, "utf8")).map(({ players, round }) => {
  const start = process.cpuUsage();
  const matches = Swiss(players, round);
  const { user, system } = process.cpuUsage(start);
  return {
    seconds: (user + system) / 1e6,
    pairs: matches.filter((m) => m.player2 !== null).map((m) => [m.player1, m.player2]),
  };
});
console.log(JSON.stringify(results));
