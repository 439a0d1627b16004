import { byChecker, byProgram } from "../../../lib/check/exchange.ts";
import type { Assessment } from "../../../lib/check/assess.ts";
import type { StudentRecord } from "../../../lib/check/grade/roster.ts";
import type { Scheme } from "../../../lib/check/grade/student.ts";
import type { CheckResult } from "../../../lib/check/result.ts";

const CASES = ["aim.near", "aim.far", "manners.greets"].map((id) => ({
  id,
  rule: `Rule of ${id}.`,
}));
const WEIGHTS = { aim: 60, manners: 40 };

/** The check of a client that failed these cases and passed the others. */
export function resultFailing(...ids: string[]): CheckResult {
  const cases = CASES.map(({ id, rule }) => {
    if (!ids.includes(id)) return { id, rule, verdict: "pass" } as const;
    const evidence = {
      expected: "a hit",
      frames: ["one", "two"],
      output: [],
      cause: `Cause of ${id}.`,
    };
    return { id, rule, verdict: "fail", detail: "A miss.", evidence } as const;
  });
  return { role: "client", seed: 7, games: 2, cases };
}

export const SCHEME: Scheme = {
  checker: {
    title: "Darts",
    usualPort: 47_113,
    roles: ["client"],
    cases: CASES,
    examples: {
      "aim.far": { before: [byChecker("GO")], right: [byProgram("20")], wrong: [byProgram("<1>")] },
    },
    weights: WEIGHTS,
    groupTitles: { aim: "Aiming", manners: "Manners" },
    check: () => Promise.resolve(resultFailing()),
  },
  weights: WEIGHTS,
  rerunWith: (flags) => (id, { role, seed }) => ["check", id, role, seed, ...flags].join(" "),
};

export function recordOf(name: string, parts: Partial<Assessment> = {}): StudentRecord {
  return {
    slug: name.toLowerCase(),
    name,
    source: name,
    fingerprint: "work",
    download: "",
    superseded: [],
    settings: "usual",
    ownFiles: "",
    isByHand: false,
    assessment: { story: [], results: [], missingRoles: [], ...parts },
    rerunFlags: [],
    mark: null,
  };
}
