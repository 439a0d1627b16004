// Prints the figures of docs/performance.md. Arguments: the measurements to take (all). Linux only.
import { grade, people } from "./grade.ts";
import { java } from "./java.ts";
import { startup, turn } from "./latency.ts";
import { lobby } from "./lobby.ts";
import { crowd, soak } from "./practice_server.ts";
import { tank } from "./tank_server.ts";
import { tournament } from "./tournament.ts";

const MEASUREMENTS = { turn, startup, crowd, soak, lobby, tank, tournament, java, grade, people };

const unknown = Deno.args.find((name) => !(name in MEASUREMENTS));
if (unknown) {
  console.error(
    `There is no measurement "${unknown}". Choose from ${Object.keys(MEASUREMENTS).join(", ")}.`,
  );
  Deno.exit(2);
}

console.log("| Measure | Result | Baseline in the same run | Target |\n| --- | --- | --- | --- |");
for (const [key, measure] of Object.entries(MEASUREMENTS)) {
  if (Deno.args.length > 0 && !Deno.args.includes(key)) continue;
  for (const { name, result, baseline, target, isMet } of await measure()) {
    console.log(`| ${name} | ${result} | ${baseline} | ${target}${isMet ? "" : " (missed)"} |`);
    if (!isMet) Deno.exitCode = 1;
  }
}
