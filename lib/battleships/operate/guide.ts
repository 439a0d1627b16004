import { axesIn, type Point, withPoint } from "../../programs/operate/actions.ts";
import type { Explorer, FormGuess, Guide } from "../../programs/operate/explorer.ts";
import { promptKey, type Question } from "../../programs/operate/question.ts";
import type { Attempt } from "../../programs/operate/search.ts";
import type { ShipType } from "../rules/ship.ts";
import { FleetEntry, type Manner } from "./fleet_entry.ts";
import type { EntryHabits } from "./forms.ts";
import { type Idea, type SetUpState, typedIdeas } from "./typed_ideas.ts";
import { windowIdeas } from "./window_ideas.ts";
import {
  countsFromOne,
  lengthAskedIn,
  LETTER_HINT,
  PLACE_WORDS,
  shipsIn,
  shipWordsIn,
  SHOT_WORDS,
} from "./words.ts";

/** Legal however a program counts, and with x and y far enough apart to be told from each other. */
const SHOTS: readonly Point[] = [{ x: 2, y: 8 }, { x: 8, y: 3 }, { x: 3, y: 8 }, { x: 8, y: 2 }];
/** A shot that has just been entered may still be on its way. */
const SHOT_WAIT_MS = 400;

/** Knows how programs ask for ships and shots, and what has been entered in one attempt. */
export class BattleshipsGuide implements Guide {
  isPlaying = false;
  isShotDue = false;
  /** Whether it has shown rows or columns that run up to 10. */
  countsFromOne = false;
  readonly fleet = new FleetEntry();
  readonly #attempt: Attempt;
  #habits: EntryHabits = { usesLetters: false, taken: [] };
  #shipWords: ReadonlyMap<ShipType, string> | undefined;
  #shots = 0;
  /** The axes that have been given of a shot that has not yet come through. */
  #shotAxes: string[] = [];
  /** The forms that were used for the latest shot or ship. */
  #latestForms: string[] = [];
  /** The question at which it was begun. */
  #latestPrompt = "";
  /** The same forms, for a shot that came through. */
  #provenForms: readonly string[] = [];
  /** The number of ships at which a window was last told which way the next one lies. */
  #turnedAt = 0;

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  /** Told of a FIRE. Gives the cell that had been entered as a shot, if one had. */
  hearShot(): Point | undefined {
    const entered = this.#shotAxes.length > 0 ? SHOTS[this.#shots - 1] : undefined;
    this.isPlaying = true;
    this.isShotDue = false;
    this.#shotAxes = [];
    this.#provenForms = this.#latestForms;
    return entered;
  }

  read({ lines, boards }: Question): void {
    const text = [...boards, ...lines].join("\n");
    const hasLetters = LETTER_HINT.test(lines.join("\n")) ||
      boards.some((row) => /^\W*[Jj]\b|\bI\W*J\b|IJ/.test(row));
    if (hasLetters) this.#habits = { ...this.#habits, usesLetters: true };
    if (/\b(0 ?(-|to|and) ?|98\W+)99\b|\bxy\b/.test(text)) {
      this.#habits = { ...this.#habits, numbersCells: true };
    }
    this.countsFromOne ||= countsFromOne(text) && !this.#habits.numbersCells;
    this.fleet.askedLength = lengthAskedIn(lines) ?? this.fleet.askedLength;
    this.#shipWords = shipWordsIn(lines) ?? this.#shipWords;
  }

  bookmark(): () => void {
    const undoFleet = this.fleet.bookmark();
    const [shots, axes, habits] = [this.#shots, [...this.#shotAxes], this.#habits];
    return () => {
      undoFleet();
      [this.#shots, this.#shotAxes, this.#habits] = [shots, axes, habits];
    };
  }

  guessesFor(
    question: Question,
    known: Pick<Explorer, "commands" | "hasTakenAutomatic" | "isConnected">,
  ): FormGuess[] {
    const { lines, window, awaits, quietMs, prompt } = question;
    const { fleet } = this;
    const said = (window ? lines : lines.slice(-3)).join(" ");
    const asksToPlace = PLACE_WORDS.test(window ? said : lines.slice(-2).join(" ")) ||
      shipsIn(window ? said : prompt).length > 0;
    const asksToFire = SHOT_WORDS.test(said) &&
      !(asksToPlace && !SHOT_WORDS.test(prompt) || window && asksToPlace);
    const wantsShot = this.isPlaying || fleet.isDone || this.#shotAxes.length > 0 ||
      (fleet.isBetweenShips && known.isConnected &&
        (asksToFire || (known.hasTakenAutomatic && !asksToPlace)));
    const isShotEntered = new Set(this.#shotAxes).size === 2;
    const mayFire = (this.isShotDue || awaits === "answer") &&
      (!isShotEntered || quietMs > SHOT_WAIT_MS || awaits === "answer");
    const dueAxis = this.#shotAxes.length === 1
      ? (this.#shotAxes[0] === "x" ? "y" : "x")
      : fleet.dueAxis;
    const progress: SetUpState = {
      commands: known.commands,
      hasTakenAutomatic: known.hasTakenAutomatic,
      isConnected: known.isConnected,
      isPlaying: this.isPlaying,
      habits: this.#habits,
      isTurned: this.#turnedAt === fleet.count,
      fleet,
      wantsShot,
      dueAxis,
    };
    const ideas = window ? windowIdeas(question, window, progress) : typedIdeas(question, progress);
    // Questions that differ only in a ship's name get the same form.
    const opening = promptKey(
      prompt.split(" ").filter((word) => shipsIn(word).length === 0).slice(0, 2).join(" "),
    );
    return ideas.filter(({ about }) => about !== "shot" || mayFire).map((idea) => ({
      answer: idea.answer,
      score: idea.score +
        (idea.about === "shot" && idea.score > 2 && this.#provenForms.includes(idea.answer)
          ? 1
          : 0),
      topic: `${idea.about} ${window ? "" : opening}`,
      // A window that says nothing of ships or shots may not be ready for either.
      canWait: window && !asksToPlace && !asksToFire && !this.isPlaying && fleet.count === 0,
      fill: () => this.#fill(idea, question),
    }));
  }

  #fill(
    { answer: form, about, type }: Idea,
    question: Question,
  ): { answer: string; startsPoint: boolean } | undefined {
    if (type) this.fleet.pick(type);
    if (about === "turn") this.#turnedAt = this.fleet.count;
    if (type || about === "turn" || about === "fleet") return { answer: form, startsPoint: false };
    const manners = mannersFor(question, this.#latestPrompt, this.fleet.hasDirection);
    const filled = about === "shot" ? this.#fillShot(form) : this.fleet.fill(form, {
      manner: () => this.#attempt.pick(`manner ${manners}`, manners, 2),
      isLongestFirst: () => this.#attempt.pick("order", ["shortest", "longest"], 0) === "longest",
      wordFor: (type) => this.#wordFor(type),
    });
    if (filled?.startsPoint) this.#latestPrompt = question.prompt;
    this.#latestForms = filled?.startsPoint ? [form] : [...this.#latestForms, form];
    this.#habits = { ...this.#habits, taken: [...this.#habits.taken, form] };
    return filled;
  }

  /** A program may show one name for a ship, such as "Tugboat", and take only the plain one. */
  #wordFor(type: ShipType): string {
    const own = this.#shipWords?.get(type) ?? type;
    return own !== type && this.#attempt.pick("ship names", ["own", "plain"]) === "own"
      ? own
      : type;
  }

  /** A second shot is refused, since the form of the first has not worked. */
  #fillShot(form: string): { answer: string; startsPoint: boolean } | undefined {
    const axes = axesIn(form);
    if (axes.some((axis) => this.#shotAxes.includes(axis))) return undefined;
    const startsPoint = axes.length > 0 && this.#shotAxes.length === 0;
    if (startsPoint && ++this.#shots > SHOTS.length) return undefined;
    this.#shotAxes.push(...axes);
    return { answer: withPoint(form, SHOTS[this.#shots - 1] ?? SHOTS[0]!), startsPoint };
  }
}

/** Likeliest first, for a question that comes when a ship has a cell already. */
function mannersFor(
  { lines, window, prompt }: Question,
  previous: string,
  hasDirection: boolean,
): Manner[] {
  const text = (window ? lines : lines.slice(-2)).join(" ");
  if (/\b(ends?|ending|last|final|fin|ende|other)\b|\b[xy]2\b|^to\b/i.test(text)) {
    return ["ends", "start", "cells"];
  }
  const isOneOfMany =
    /\b(cell|square|part|segment|piece|section|tile|position|coordinate|casilla|case|feld) #?\d(?! ?-)|\b(each|next|more|remaining) (cell|square|part|tile)|(cells|squares|tiles) (left|remaining|to go)|\bone (by one|at a time)/i;
  if (isOneOfMany.test(text)) return ["cells", "start", "ends"];
  // In any language, a different question that names no new ship is about the same one.
  const isFollowUp = !window && promptKey(prompt) !== promptKey(previous) &&
    lengthAskedIn(lines) === undefined;
  const isOtherEnd = !hasDirection && (isFollowUp || /\b(stern|tail)\b/i.test(text));
  return isOtherEnd ? ["ends", "start", "cells"] : ["start", "ends", "cells"];
}
