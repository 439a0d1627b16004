// One try at getting a program to play: by guessing its answers, or by following a recipe.
import { abortable } from "../common/wait.ts";
import { NoShow } from "./evidence.ts";
import type { Launch } from "./launch.ts";
import { Explorer } from "./operate/explorer.ts";
import { Follower } from "./operate/follower.ts";
import { type Recipe, rulesFrom } from "./operate/recipe.ts";
import type { Performance, Rehearser } from "./operate/rehearsal.ts";
import type { Responder } from "./operate/responder.ts";
import type { Attempt } from "./operate/search.ts";
import { type Arrived, startOnce, type StartOptions } from "./trial_start.ts";

/** A connection is worth this many questions, as a measure of how far a try got. */
const CONNECTION_PROGRESS = 4;
const FIRST_WORD_MS = 3000;

export interface TryOptions extends StartOptions {
  /** With none, a program is operated only until it first speaks. */
  readonly rehearser?: Rehearser;
  /** Whether its source shows that it reads the keyboard or opens a window. */
  readonly mayAsk: boolean;
}

export interface Try extends Pick<Performance, "verdict"> {
  /** With all that was found out. */
  readonly launch: Launch;
  /** What was seen, if it failed. */
  readonly failure?: NoShow;
  readonly hasConnected: boolean;
  readonly hasWindows?: boolean;
  /** Whether it asked anything, so that a failure may lie in our answers. */
  readonly hasAsked: boolean;
  /** Whether it read the keyboard with no prompt to be seen, as one that holds back its output does. */
  readonly hasAskedUnseen?: boolean;
  readonly progress: number;
  /** What was chosen at each question, if it was operated by guessing. */
  readonly guesses?: ReadonlyMap<string, string>;
  /** The same as a recipe, for a person to correct if it did not work. */
  readonly draft?: Recipe;
}

export async function explore(guess: Launch, attempt: Attempt, options: TryOptions): Promise<Try> {
  let explorer!: Explorer;
  let lesson: ReturnType<Rehearser["newGuide"]> | undefined;
  const newResponder = (): Explorer => {
    lesson = options.rehearser?.newGuide(attempt);
    return explorer = new Explorer(guess.role, attempt, lesson?.guide);
  };
  const { needsProof, ...tried } = await tryWith(guess, newResponder, options, (arrived) => {
    explorer.hear();
    if (!lesson) {
      return untilItSpeaks(
        arrived,
        options,
        () => ({ setUp: rulesFrom(explorer.steps), turn: [] }),
      );
    }
    explorer.isConnected = true;
    return lesson.learn({ ...arrived, role: guess.role, attempt, mayAsk: options.mayAsk });
  });
  const proof = needsProof ? await follow(tried.launch, attempt, options) : tried;
  return {
    ...proof,
    guesses: attempt.answers,
    draft: proof.launch.recipe ??
      { start: guess.label || undefined, setUp: rulesFrom(explorer.steps), turn: [] },
    hasAsked: explorer.steps.length > 0 || explorer.stuck !== undefined,
    hasAskedUnseen: explorer.steps[0]?.prompt === "" && !explorer.steps[0].answer.includes("click"),
    progress: tried.progress + explorer.questions + (needsProof ? CONNECTION_PROGRESS : 0),
  };
}

export function follow(guess: Launch, attempt: Attempt, options: TryOptions): Promise<Try> {
  const { rehearser, mayAsk } = options;
  return tryWith(
    guess,
    () => new Follower(guess.recipe),
    options,
    (arrived) =>
      rehearser?.prove({ ...arrived, role: guess.role, attempt, mayAsk }, guess.recipe) ??
        untilItSpeaks(arrived, options, () => guess.recipe),
  );
}

/** A window may connect as it opens, and join a game only when a button is pressed. */
async function untilItSpeaks(
  { transport, operator }: Arrived<Responder>,
  { mayAsk }: TryOptions,
  recipe: () => Recipe | undefined,
): Promise<Performance> {
  if (mayAsk) {
    await operator.waitWhileBusy(
      Promise.race([transport.read(), operator.hasGivenUp]),
      FIRST_WORD_MS,
    );
  }
  return { verdict: operator.responder.stuck ? "failed" : "plays", recipe: recipe() };
}

async function tryWith<Brain extends Responder>(
  guess: Launch,
  newResponder: () => Brain,
  options: TryOptions,
  rehearse: (arrived: Arrived<Brain>) => Promise<Performance>,
): Promise<Try & Pick<Performance, "needsProof">> {
  const met = await startOnce(guess, { ...options, newResponder }, async (arrived) => {
    const { launch, operator } = arrived;
    const { recipe = guess.recipe, dialect, ...performance } = await abortable(
      rehearse(arrived),
      options.signal,
    );
    const state = performance.verdict === "failed" &&
      await operator.state({ mayHaveExited: false });
    const isEmpty = !recipe || recipe.setUp.length + recipe.turn.length === 0;
    return {
      ...performance,
      launch: {
        ...launch,
        dialect,
        recipe: isEmpty ? undefined : { ...recipe, start: guess.label || undefined },
      },
      failure: state ? new NoShow("make a move", state) : undefined,
      hasConnected: true,
      hasAsked: Boolean(state),
      hasWindows: operator.hasWindows,
      progress: CONNECTION_PROGRESS,
    };
  });
  if (!(met instanceof NoShow)) return met;
  const hasAsked = met.state.stuck !== undefined;
  const hasWindows = guess.windows !== undefined && hasAsked;
  return {
    verdict: "failed",
    launch: guess,
    failure: met,
    hasConnected: false,
    hasAsked,
    hasWindows,
    progress: 0,
  };
}
