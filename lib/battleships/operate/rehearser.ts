// Learns how to operate a program from its first two shots, and proves what was learnt.
import { axesIn, COORDINATE, type Point } from "../../programs/operate/actions.ts";
import type { Explorer, Step } from "../../programs/operate/explorer.ts";
import type { Follower } from "../../programs/operate/follower.ts";
import { isComplaint } from "../../programs/operate/guesses.ts";
import { printedWording, promptKey } from "../../programs/operate/question.ts";
import {
  entersMoves,
  type Recipe,
  type RecipeRule,
  rulesFrom,
} from "../../programs/operate/recipe.ts";
import type { Performance, Rehearsal, Rehearser } from "../../programs/operate/rehearsal.ts";
import { type Cell, sameCell } from "../rules/cell.ts";
import { BattleshipsGuide } from "./guide.ts";
import { playFirstTurns } from "./first_turns.ts";

/** It shows where the program counts from on the wire. */
const FIRST_PROOF: Cell = { x: 0, y: 0 };
/** By that origin. It shows which axis is which, and that one which counts from 1 takes a 10. */
const SECOND_PROOFS: readonly Cell[] = [{ x: 7, y: 2 }, { x: 9, y: 2 }];
/** A grid's heading, or a number that counts from 1, moves a cell by at most this. */
const LARGEST_SHIFT = 2;

export const REHEARSER: Rehearser = {
  newGuide(attempt) {
    const guide = new BattleshipsGuide(attempt);
    return { guide, learn: (rehearsal) => learn(rehearsal, guide) };
  },
  prove,
};

/** One shot: how many answers came before it, and the cell that was entered for it, if any. */
interface Turn {
  readonly end: number;
  readonly entered: Point | undefined;
}

async function learn(
  rehearsal: Rehearsal<Explorer>,
  guide: BattleshipsGuide,
): Promise<Performance> {
  const { operator, attempt, mayAsk } = rehearsal;
  const explorer = operator.responder;
  const turns: Turn[] = [];
  const { shots, hasSpoken, isLengthInVain, hasFiredOutOfTurn } = await playFirstTurns(rehearsal, {
    onMessage(message) {
      explorer.hear();
      if (message?.type === "fire") {
        turns.push({ end: explorer.steps.length, entered: guide.hearShot() });
      }
    },
    onTurn: () => guide.isShotDue = true,
  });
  const { steps } = explorer;
  const { stuck } = await operator.state({ mayHaveExited: shots.length < 2 && steps.length > 0 });
  // A shot that never came, or could not be read, is the checker's to judge.
  if (turns.length === 0) turns.push({ end: steps.length, entered: guide.hearShot() });
  const [first, second] = turns as [Turn, Turn?];
  const isAimedByUs = (second ?? first).entered !== undefined;
  // Some programs let a shot that they cannot read use up the turn.
  const isWasted = shots.length === 0 &&
    (hasSpoken || printedWording(operator.program.unread).lines.some(isComplaint));
  const isMisaimed = isAimedByUs && (hasFiredOutOfTurn || isWasted);
  if (stuck || isLengthInVain || isMisaimed) return { verdict: "failed" };

  const firstStart = isAimedByUs
    ? steps.slice(0, first.end).findLastIndex(({ startsPoint }) => startsPoint)
    : first.end;
  const turn = turnRules(
    steps.slice(first.end, second?.end ?? first.end),
    steps.slice(firstStart, first.end),
  );
  const recipe = {
    // One ship alone may have been a shot, or the answer to some other question.
    hasStandardLayout: guide.fleet.count > 1 || undefined,
    setUp: rulesFrom(steps.slice(0, firstStart)),
    turn,
  };
  const aimed = turns.findLastIndex(({ entered }) => entered);
  const sent = shots[aimed];
  if (!isAimedByUs || !sent) {
    if (!hasSpoken && rehearsal.role === "client" && mayAsk) attempt.suspect("length");
    return { verdict: hasSpoken || (!mayAsk && steps.length === 0) ? "plays" : "unclear", recipe };
  }
  const countsFromOne = (): boolean => {
    const origins = guide.countsFromOne ? ["1", "0"] : ["0", "1"];
    return attempt.pick("origin", origins) === "1";
  };
  const corrected = calibrated(turn, turns[aimed]!.entered!, sent, countsFromOne);
  return corrected
    ? { verdict: "plays", recipe: { ...recipe, turn: corrected }, needsProof: true }
    : { verdict: "failed" };
}

/** The second turn is a whole one. The first may have been asked for in other words. */
function turnRules(...turns: readonly Step[][]): RecipeRule[] {
  const rules = turns.flatMap((steps) =>
    rulesFrom(steps.map(({ prompt, form }) => ({ prompt, answer: form })))
  );
  return Array.from(
    Map.groupBy(rules, ({ prompt }) => promptKey(prompt)).values(),
    ([first]) => first!,
  );
}

/**
 * Names the axes as the wire does, and has each count from where the program counts from. Undefined
 * if the cell that was sent has nothing to do with the one that was entered.
 */
export function calibrated(
  rules: readonly RecipeRule[],
  entered: Point,
  sent: Cell,
  countsFromOne: () => boolean,
): RecipeRule[] | undefined {
  const reading = ([["x", "y"], ["y", "x"]] as const).map(([forX, forY]) => ({
    x: { axis: forX, shift: entered.x - sent[forX] },
    y: { axis: forY, shift: entered.y - sent[forY] },
  })).find(({ x, y }) => Math.max(Math.abs(x.shift), Math.abs(y.shift)) <= LARGEST_SHIFT);
  const forms = rules.flatMap(({ answers }) => answers).join();
  if (!reading || new Set(axesIn(forms)).size < 2) return undefined;
  // A program may count from 1 on the wire too. Only a number that is sent as typed leaves a doubt.
  const isPlainNumbers = !/grid|:[Aa]\}/.test(forms);
  const shifts = [reading.x.shift, reading.y.shift];
  const wireOrigin = Number(
    isPlainNumbers
      ? shifts.every((shift) => shift === 0) && countsFromOne()
      : Math.min(...shifts) < 0 && !forms.includes("grid"),
  );
  const correct = (form: string): string =>
    form.replace(COORDINATE, (_, typed: "x" | "y", first: string) => {
      const { axis, shift } = reading[typed];
      return `{${axis}:${/\d/.test(first) ? shift + wireOrigin : first}}`;
    });
  return rules.map(({ prompt, answers }) => ({ prompt, answers: answers.map(correct) }));
}

async function prove(
  rehearsal: Rehearsal<Follower>,
  recipe: Recipe | undefined,
): Promise<Performance> {
  const { operator } = rehearsal;
  const follower = operator.responder;
  const wanted = [FIRST_PROOF];
  follower.nextPoint = () => wanted.at(-1);
  const { shots, lengthByte, hasSpoken, isLengthInVain } = await playFirstTurns(rehearsal, {
    onMessage(message) {
      follower.hear({ isMove: message?.type === "fire" });
      if (message?.type === "fire") wanted.push(SECOND_PROOFS[Number(message.cell.x === 1)]!);
    },
    onTurn: () => follower.expect("move"),
  });
  const { stuck } = await operator.state({ mayHaveExited: shots.length < 2 });
  const isRefused = shots.length === 0
    ? follower.isSettingUp || follower.tries > 1
    : shots.length === 1 && shots[0]?.x === 1 && follower.tries > 1;
  if (stuck || isLengthInVain || isRefused) return { verdict: "failed" };
  const [first] = shots;
  if (!entersMoves(recipe) || !first) {
    return { verdict: hasSpoken || !recipe ? "plays" : "unclear" };
  }
  const firstCoordinate = first.x;
  const isTrue = shots.every((shot, n) =>
    !shot || sameCell({ x: shot.x - firstCoordinate, y: shot.y - firstCoordinate }, wanted[n]!)
  );
  if (!isTrue || ![0, 1].includes(firstCoordinate)) return { verdict: "failed" };
  // Only a second shot shows that it could read our answer to the first.
  const dialect = shots.length > 1 ? { lengthByte, firstCoordinate } : undefined;
  return { verdict: "plays", dialect };
}
