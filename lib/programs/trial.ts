// Finds out how a program plays, by starting it in one way after another.
import { PortInUse } from "../net/sockets.ts";
import type { CommandLine } from "./command_line.ts";
import { foundPortTaken } from "./evidence.ts";
import { hasPlaceholder, type Launch } from "./launch.ts";
import { inQuotes } from "./operate/actions.ts";
import { ANY_PROMPT, type Recipe } from "./operate/recipe.ts";
import { Attempt, attempts } from "./operate/search.ts";
import { portFor, withUsualPort } from "./ports.ts";
import { explore, follow, type Try, type TryOptions } from "./trial_try.ts";

/** A program that takes longer than this to use the port that it was given is tried on both. */
const QUICK_START_MS = 2000;
/** How many starts one of a project's programs gets in one role. A window is slow to open. */
const MOST_STARTS = { console: 48, window: 8 };
/** One that connects and then neither asks nor plays is unlikely to do better. */
const MOST_UNCLEAR_STARTS = 4;
const NO_DISPLAY = /\$?DISPLAY\b|(open|connect to) (the )?(X )?display/;

export interface TrialOptions extends Omit<TryOptions, "triesUsualPort"> {
  /** Tried first, and set aside if it does not work. */
  readonly recipe?: Recipe;
  /** The guesses that worked in another role, most of whose questions will be the same. */
  readonly guesses?: ReadonlyMap<string, string>;
}

/** Ways to start one program in one role, which differ in their arguments. Likeliest first. */
export type Starts = readonly Launch[];

export interface Trial {
  /** The try that played, or else the one that got furthest. */
  readonly best: Try;
  /** The label of each way in which it was started. */
  readonly tried: readonly string[];
}

/** Throws `PortInUse` if nothing played, and the usual port was not free. */
export async function holdTrial(all: readonly Starts[], options: TrialOptions): Promise<Trial> {
  const { machine, usualPort, signal, recipe, startupMs = Infinity } = options;
  const likeliest = all[0]![0]!;
  if (!machine.isPrivate && !recipe && !likeliest.windows && hasPlaceholder(likeliest, "port")) {
    // Most programs need no more than this, which leaves the usual port alone.
    const quickly = {
      ...options,
      triesUsualPort: false,
      startupMs: Math.min(QUICK_START_MS, startupMs),
    };
    const tryIt = likeliest.input === "" ? explore : follow;
    const best = await withUsualPort(
      usualPort,
      { use: "shared", signal },
      () => tryIt(likeliest, new Attempt(), quickly),
    );
    if (best.verdict === "plays") return { best, tried: [likeliest.label] };
  }
  const use = machine.isPrivate ? "none" : "exclusive";
  return withUsualPort(usualPort, { use, signal }, () => tryAll(all, options));
}

async function tryAll(all: readonly Starts[], options: TrialOptions): Promise<Trial> {
  const { machine, usualPort, signal } = options;
  const obstacle = await portFor(machine, { fixedPort: usualPort }, signal).catch((error) => {
    if (error instanceof PortInUse) return error;
    throw error;
  });
  const triesUsualPort = !(obstacle instanceof PortInUse);
  const usable = all.map((starts) =>
    starts.filter((start) => triesUsualPort || hasPlaceholder(start, "port"))
  );
  const tries: Try[] = [];
  for (const [starts, tryIt] of plansFor(usable, options.recipe)) {
    if (starts.length > 0) {
      tries.push(...await search(starts, tryIt, { ...options, triesUsualPort }));
    }
    if (tries.some(({ verdict }) => verdict !== "failed")) break;
  }
  const merit = ({ verdict, progress }: Try): number =>
    ({ plays: 2000, unclear: 1000, failed: progress })[verdict];
  const [best] = tries.toSorted((a, b) => merit(b) - merit(a));
  if (!best || (best.verdict === "failed" && !best.hasConnected && !triesUsualPort)) throw obstacle;
  return { best, tried: [...new Set(tries.map(({ launch }) => launch.label))] };
}

/** What a person has written is tried before any guess of ours. */
function* plansFor(
  all: readonly Starts[],
  recipe: Recipe | undefined,
): Generator<[Starts, typeof follow]> {
  const changed = (starts: Starts, change: Partial<Launch>): Starts =>
    starts.map((start) => ({ ...start, ...change }));
  if (recipe) {
    const named = all.flat().filter(({ label }) => label === recipe.start);
    for (const starts of named.length > 0 ? [named] : all) {
      yield [changed(starts, { recipe, input: "" }), follow];
    }
  }
  for (const starts of all) {
    const { input = "" } = starts[0] ?? {};
    if (input === "") continue;
    yield [starts, follow];
    // Some programs lose what is typed ahead, and need each line when they ask for it.
    const answers = input.split("\n").slice(0, -1).map(inQuotes);
    const paced = { setUp: [{ prompt: ANY_PROMPT, answers }], turn: [] };
    if (answers.length > 1) yield [changed(starts, { input: "", recipe: paced }), follow];
  }
  for (const starts of all) yield [changed(starts, { input: "" }), explore];
}

/** Tries one program until it plays, changing its arguments and our answers. */
async function search(
  starts: Starts,
  tryIt: typeof follow,
  options: TryOptions & TrialOptions,
): Promise<Try[]> {
  const tries: Try[] = [];
  const labels = starts.map((_, index) => String(index));
  const decision = `${starts[0]!.role} arguments`;
  let needs: Needs = {};
  for (const attempt of attempts(new Attempt(new Map(options.guesses)))) {
    const start = starts[Number(attempt.pick(decision, labels, 0.2))]!;
    let tried = await tryIt(withNeeds(start, needs), attempt, options);
    const lacking = needsShownBy(tried);
    if (lacking) {
      needs = { ...needs, ...lacking };
      tried = await tryIt(withNeeds(start, needs), attempt, options);
    }
    tries.push(tried);
    attempt.progress = tried.progress;
    // A window gets few starts, so one that reads arguments must try others before other clicks.
    const isOnlyOpen = tried.hasWindows && !tried.hasConnected && starts.length > 2;
    if (isOnlyOpen || seemsMisdirected(tried)) attempt.suspect(decision);
    // The host is often asked for long before it is looked up.
    if (tried.failure?.state.foundNoSuchHost) attempt.suspectLackOf("{host}");
    const firstUnclear = tries.findIndex(({ verdict }) => verdict === "unclear");
    // One that hangs with no question would do so again.
    const hasHung = tried.failure?.waitedMs !== undefined && !tried.hasAsked;
    const most = MOST_STARTS[tried.hasWindows ? "window" : "console"];
    if (tried.verdict === "plays" || hasHung || tries.length >= most) break;
    if (firstUnclear >= 0 && tries.length - firstUnclear >= MOST_UNCLEAR_STARTS) break;
  }
  return tries;
}

/** It went to the wrong address, or the wrong way round, so it may have misread an argument. */
function seemsMisdirected({ hasConnected, failure }: Try): boolean {
  const { stuck, fatalAnswer, output = [], listeningOn = [] } = failure?.state ?? {};
  const signs = [stuck, fatalAnswer, ...output].join();
  return !hasConnected &&
    (listeningOn.length > 0 || foundPortTaken({ output }) ||
      /\{(host|port)\}|refused/i.test(signs));
}

type Needs = Pick<CommandLine, "terminal"> & Pick<Launch, "windows">;

function withNeeds(
  start: Launch,
  { terminal = start.command.terminal, windows = start.windows }: Needs,
): Launch {
  return { ...start, windows, command: { ...start.command, terminal } };
}

/** With no source to read, only a failure shows that a program wants a terminal or a display. */
function needsShownBy({ verdict, launch, failure, hasAskedUnseen }: Try): Needs | undefined {
  if (verdict !== "failed") return undefined;
  const output = failure?.state.output.join("\n") ?? "";
  if (
    !launch.windows &&
    /HeadlessException|java\.awt\.|javax\.swing\./.test(output + failure?.state.crash?.type)
  ) {
    return { windows: "java" };
  }
  if (!launch.windows && NO_DISPLAY.test(`${output}\n${failure?.state.crash?.message}`)) {
    return { windows: "other" };
  }
  const wantsTerminal = hasAskedUnseen ||
    /\b(console|tty|terminal)\b/i.test(output + failure?.state.crash?.message);
  return wantsTerminal && !launch.command.terminal ? { terminal: "silent" } : undefined;
}
