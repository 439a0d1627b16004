import { BATTLESHIPS_CHECKER } from "../../battleships/check/checker.ts";
import type { Checker } from "../../check/checker.ts";
import { TANK_CHECKER } from "../../tank/check/checker.ts";

/** How `check` and `grade` are offered for one game. */
export interface CheckedGame {
  readonly checker: Checker;
  /** The words before the command's own name. */
  readonly prefix: readonly string[];
  readonly examples: { readonly check: readonly string[]; readonly grade: readonly string[] };
  /** By case, what to add to a note. */
  readonly noteAdvice: Readonly<Record<string, string>>;
}

export const CHECKED_BATTLESHIPS: CheckedGame = {
  checker: BATTLESHIPS_CHECKER,
  prefix: [],
  examples: {
    check: [
      "check my-project",
      'check --client "java Client {host} {port}"',
      "check --connect localhost --only framing",
    ],
    grade: ["grade moodle.zip --out marks", "grade submissions --role both --weight honesty=0"],
  },
  noteAdvice: {
    "framing.length-form": "To host it, give serve that form with --length-byte.",
    "framing.first-coordinate": "To play it, use serve or join with --first-coordinate 1.",
  },
};

export const CHECKED_TANK: CheckedGame = {
  checker: TANK_CHECKER,
  prefix: ["tank"],
  examples: {
    check: ["tank check my-tank", 'tank check "java TankBot {host} {port}" --only driving'],
    grade: ["tank grade moodle.zip --out marks", "tank grade submissions --weight driving=0"],
  },
  noteAdvice: {
    "start.size": "Host it with --size 10.",
    "pacing.lockstep": "Leave out --lockstep.",
  },
};
