import type { Checker } from "../../check/checker.ts";
import { REHEARSER } from "../operate/rehearser.ts";
import { DEFAULT_PORT } from "../rules/wire.ts";
import { CASE_IDS, CASES, VITAL_CASES } from "./cases.ts";
import { check } from "./check.ts";
import { EXAMPLES } from "./examples.ts";

export const BATTLESHIPS_CHECKER: Checker = {
  title: "Battleships",
  usualPort: DEFAULT_PORT,
  roles: ["client", "server"],
  cases: CASE_IDS.map((id) => ({ id, ...CASES[id] })),
  examples: EXAMPLES,
  weights: { framing: 25, start: 10, defending: 25, attacking: 25, ending: 10, honesty: 5 },
  vitalCases: VITAL_CASES,
  groupTitles: {
    framing: "Sending and reading messages",
    start: "Starting a game",
    defending: "Answering shots",
    attacking: "Firing shots",
    ending: "Ending a game",
    honesty: "Keeping ships where they were placed",
  },
  rehearser: REHEARSER,
  check,
};
