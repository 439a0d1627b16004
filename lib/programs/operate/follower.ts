import { quote } from "../../common/text.ts";
import { axesIn, isTyped, type Point, withPoint } from "./actions.ts";
import { reflexTo } from "./guesses.ts";
import { numbered, promptKey, type Question } from "./question.ts";
import { ANY_PROMPT, hasCoordinates, type Recipe, type RecipeRule } from "./recipe.ts";
import type { Responder } from "./responder.ts";

/** A set-up answer is given to other words than the recipe's only after this long. */
const OTHER_WORDS_MS = 500;
/** A move that has brought no message is followed by another after this long, and so often. */
const RETRY_MS = 250;
const MOST_TRIES = 6;
/** A program that wants a move out of turn gets one, as it would from a person, after this long. */
const OUT_OF_TURN_MS = { "answer": 300, "answer-or-peer": 2000, "unknown": Infinity };
/** So many answers that are not used up, with no message from it, are going round in a circle. */
const MOST_IDLE_ANSWERS = 40;
/** A set-up answer that does nothing counts as several, since each is watched for a while. */
const TAKE_BACK_COST = 2;

type Cue = "move" | "wait" | "end";

/** Answers a program's questions from a recipe, for one game. */
export class Follower implements Responder {
  stuck: string | undefined;
  /** Gives each move in turn. */
  nextPoint: () => Point | undefined = () => undefined;
  unproven: string | undefined;
  /** How many moves have been entered since the last one that came through. */
  tries = 0;
  readonly #setUp: { readonly prompt: string; readonly answers: string[] }[];
  readonly #turn: readonly RecipeRule[];
  /** How often each rule has been used in this move. */
  readonly #uses = new Map<RecipeRule, number>();
  /** The move that is being entered, the axes given so far, and the question that it answers. */
  #entering: { point: Point; axes: string[]; key: string } | undefined;
  /** The questions at which the last move was not taken, as when it says "Please wait". */
  readonly #unready = new Set<string>();
  #cue: Cue = "wait";
  #undo: (() => void) | undefined;
  /** How many answers it has had since its last message, apart from those used up in the set-up. */
  #idleAnswers = 0;
  #hasHeard = false;

  constructor({ setUp = [], turn = [] }: Partial<Recipe> = {}) {
    this.#setUp = setUp.map(({ prompt, answers }) => ({ prompt, answers: [...answers] }));
    this.#turn = turn;
  }

  get isSettingUp(): boolean {
    return this.#setUp.some(({ prompt, answers }) => answers.length > 0 && prompt !== ANY_PROMPT);
  }

  get isEager(): boolean {
    return this.#turn.length > 0 || this.#setUp.some(({ answers }) => answers.length > 0);
  }

  /** Says what the program should do now. */
  expect(cue: Cue): void {
    if (cue !== this.#cue) this.tries = 0;
    this.#cue = cue;
  }

  /** Told of each message from the program. */
  hear({ isMove }: { isMove: boolean }): void {
    this.unproven = undefined;
    this.#idleAnswers = 0;
    this.#hasHeard = true;
    if (!isMove) return;
    this.#endSetUp();
    this.#cue = "wait";
    this.tries = 0;
    if (this.#entering) this.#unready.delete(this.#entering.key);
    this.#entering = undefined;
    this.#uses.clear();
  }

  answer(question: Question): string | undefined {
    this.#undo = undefined;
    if (this.#idleAnswers >= MOST_IDLE_ANSWERS) return this.#giveUp(question.prompt);
    const answer = this.#choose(question);
    if (answer !== undefined && !this.#undo) this.#idleAnswers++;
    return answer;
  }

  takeBack(): void {
    if (this.#undo) this.#idleAnswers += TAKE_BACK_COST;
    // Once the game is on, an answer that keeps doing nothing was a stray one, and is dropped.
    if (this.#hasHeard && this.#idleAnswers >= MOST_TRIES * TAKE_BACK_COST) this.#idleAnswers = 0;
    else this.#undo?.();
    this.#undo = undefined;
  }

  #choose(question: Question): string | undefined {
    const { prompt, awaits, quietMs, window } = question;
    const isAsking = awaits !== "unknown";
    const suits = ({ answers: [next] }: RecipeRule): boolean =>
      next !== undefined && isTyped(next) === !window;
    const key = promptKey(prompt);
    const matches = (rule: RecipeRule): boolean =>
      rule.prompt === ANY_PROMPT
        ? isAsking
        : promptKey(rule.prompt) === key && (isAsking || key !== "");
    const setUp = this.#setUp.filter(suits);
    // During set-up, a window gets a turn's answer only if no set-up rule matches its words too.
    const isTurnsOwn = this.#turn.some(matches) && !this.#setUp.some(matches);
    const isBlocked = this.#cue === "end" || (window && this.isSettingUp && !isTurnsOwn);
    const turn = isBlocked ? [] : this.#turn.filter(suits);

    const step = setUp.find(matches);
    if (step) return this.#take(step.answers);
    const known = turn.find(matches);
    if (known) return this.#move(known, question);
    if (!isAsking) return undefined;
    const reflex = reflexTo(question);
    if (reflex !== undefined) return reflex;
    if (setUp[0] && this.#cue !== "end") {
      if (awaits !== "answer" && quietMs < OTHER_WORDS_MS) return undefined;
      return this.unproven = this.#take(setUp[0].answers);
    }
    const usual = turn.find(hasCoordinates);
    const isChoice = window?.isDialog && numbered(window, "field").length === 0;
    if (usual && !isChoice) return this.#move(usual, question, { isGuess: !window });
    if (awaits === "answer" || (window?.isDialog && quietMs > OTHER_WORDS_MS)) this.#giveUp(prompt);
  }

  #take(answers: string[]): string {
    const answer = answers.shift()!;
    this.#undo = () => answers.unshift(answer);
    return answer;
  }

  /** Once the battle has begun, a set-up answer that is left over was not needed in this game. */
  #endSetUp(): void {
    for (const { answers } of this.#setUp) answers.length = 0;
  }

  #move(rule: RecipeRule, question: Question, { isGuess = false } = {}): string | undefined {
    const uses = this.#uses.get(rule) ?? 0;
    const form = rule.answers[uses % rule.answers.length]!;
    const axes = axesIn(form);
    const startsMove = axes.length > 0 &&
      (this.#entering?.axes.some((axis) => axes.includes(axis)) ?? true);
    if (this.#shouldWait(question, { hasPoint: axes.length > 0, startsMove })) return undefined;
    if (startsMove && !this.#startMove(question.prompt, isGuess)) return undefined;
    this.#uses.set(rule, uses + 1);
    if (axes.length === 0) return form;
    this.#entering!.axes.push(...axes);
    return this.unproven = withPoint(form, this.#entering!.point);
  }

  #shouldWait(
    { awaits, quietMs, prompt, window }: Question,
    { hasPoint, startsMove }: { hasPoint: boolean; startsMove: boolean },
  ): boolean {
    // A menu or a notice that holds the program up is answered in anyone's turn.
    if (!hasPoint && (awaits === "answer" || window?.isDialog)) return false;
    const isOutOfTurn = this.#cue !== "move" && (startsMove || !hasPoint);
    if (isOutOfTurn && quietMs < OUT_OF_TURN_MS[awaits]) return true;
    // The move that has just been entered may be on its way.
    const isEntered = new Set(this.#entering?.axes).size === 2;
    const isUnready = startsMove && this.#unready.has(promptKey(prompt));
    return (isEntered || isUnready) && quietMs < RETRY_MS;
  }

  /** Gives false if enough moves have been tried. */
  #startMove(prompt: string, isGuess: boolean): boolean {
    const isDue = this.#cue === "move";
    if (this.tries >= (isDue ? MOST_TRIES : 1)) {
      if (isGuess && isDue) this.#giveUp(prompt);
      return false;
    }
    const point = this.nextPoint();
    if (!point) return this.#giveUp(prompt) ?? false;
    this.tries++;
    this.#entering = { point, axes: [], key: promptKey(prompt) };
    this.#unready.add(this.#entering.key);
    this.#endSetUp();
    return true;
  }

  #giveUp(prompt: string): undefined {
    this.stuck = `It was waiting for an answer that we do not have${
      prompt && `, to ${quote(prompt, 100)}`
    }.`;
  }
}
