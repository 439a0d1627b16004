import type { Checker } from "../../check/checker.ts";
import { withDialect } from "../referee/dialect.ts";
import { SERVER_PORT } from "../rules/wire.ts";
import { CASE_IDS, CASES } from "./cases.ts";
import { check } from "./check.ts";
import { EXAMPLES } from "./examples.ts";

export const TANK_CHECKER: Checker = {
  title: "Battle Tank",
  usualPort: SERVER_PORT,
  roles: ["client"],
  cases: CASE_IDS.map((id) => ({ id, ...CASES[id] })),
  examples: EXAMPLES,
  weights: { join: 10, messages: 15, start: 25, refusals: 10, pacing: 10, ending: 10, driving: 20 },
  groupTitles: {
    join: "Joining a game",
    messages: "Sending and reading messages",
    start: "Playing in any seat, among any number",
    refusals: "Carrying on after a refusal",
    pacing: "Not sending too often",
    ending: "Dying, and ending a game",
    driving: "Driving",
  },
  withDialect: (launch, machine, limit) => withDialect(launch, machine, {}, limit),
  check,
};
