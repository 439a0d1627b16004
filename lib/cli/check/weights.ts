// The flags that say how verdicts become a mark.
import { type Command, InvalidArgumentError } from "commander";
import type { Checker } from "../../check/checker.ts";
import type { ChosenRules } from "../../check/grade/folder.ts";
import { rounded, USUAL_PENALTY } from "../../check/marks.ts";
import { groupOf, type Weights } from "../../check/result.ts";
import { InputError } from "../../common/errors.ts";
import { sum } from "../../common/statistics.ts";
import { listed } from "../../common/text.ts";
import { wholeNumber } from "../flags.ts";

const MAX_WEIGHT = 10_000;

export interface WeightFlags {
  readonly weight?: Weights;
  readonly unfinishedPenalty?: number;
}

export function addWeightFlags(command: Command, checker: Checker): void {
  const usual = Object.entries(checker.weights).map(([group, weight]) => `${group}=${weight}`);
  command.option(
    "--weight <NAME=N>",
    `the marks for a group, or for one case in it; may be repeated (default: ${usual.join(", ")})`,
    (text, earlier?: Weights) => ({ ...earlier, ...parseWeights(text, checker) }),
  );
  if (!checker.vitalCases) return;
  command.option(
    "--unfinished-penalty <PERCENT>",
    `what a program loses if it cannot finish an ordinary game (default: ${USUAL_PENALTY})`,
    wholeNumber(0, 100),
  );
}

function parseWeights(text: string, { weights, cases }: Checker): Weights {
  const groups = Object.keys(weights);
  const pairs = text.toLowerCase().split(",").map((pair) => {
    const [, name = "", weight] = /^\s*([\w.-]+)\s*=\s*(\d+(?:\.\d)?)\s*$/.exec(pair) ?? [];
    const named = cases.find(({ id }) => id === name);
    if (named?.isOpenPoint) {
      throw new InvalidArgumentError(`${name} is an open point, and has no marks.`);
    }
    if ((named || groups.includes(name)) && Number(weight) <= MAX_WEIGHT) {
      return [name, Number(weight)];
    }
    throw new InvalidArgumentError(
      `Give a group or a case, and its marks, like ${groups[0]}=30. The groups are ${
        listed(groups)
      }.`,
    );
  });
  return Object.fromEntries(pairs);
}

export function chosenRules(
  { weight, unfinishedPenalty: penalty }: WeightFlags,
  checker: Checker,
): ChosenRules {
  return { ...weight && splitWeights(weight, checker), ...penalty !== undefined && { penalty } };
}

/** Refuses marks for cases that do not fit into their group's, and so would change the maximum. */
function splitWeights(weight: Weights, checker: Checker): ChosenRules {
  const entries = Object.entries({ ...checker.weights, ...weight });
  const weights = Object.fromEntries(entries.filter(([name]) => name in checker.weights));
  const caseWeights = Object.fromEntries(entries.filter(([name]) => !(name in weights)));
  for (const [group, most] of Object.entries(weights)) {
    const cases = checker.cases.filter((one) => groupOf(one) === group && !one.isOpenPoint);
    const given = rounded(sum(cases.map(({ id }) => caseWeights[id] ?? 0)));
    const isAllGiven = cases.length > 0 && cases.every(({ id }) => id in caseWeights);
    if (given > most || (isAllGiven && given < most)) {
      throw new InputError(
        `The cases of ${group} are given ${given} marks, and the group has ${most}. ` +
          `Add --weight ${group}=${given}, or change theirs.`,
      );
    }
  }
  return { weights, caseWeights };
}
