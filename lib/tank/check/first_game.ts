// Finds a game that the client can play, and judges all that such a game shows.
import { quote } from "../../common/text.ts";
import type { Crash } from "../../programs/crash.ts";
import { ANSWER_WAIT_MS } from "../engine/lockstep.ts";
import type { CaseId } from "./cases.ts";
import type { ClientLink, Heard } from "./client_link.ts";
import type { CheckRun, Shortfall, Sitting } from "./check_run.ts";
import { OPEN_MAP } from "./maps.ts";
import type { TestGame } from "./test_game.ts";

/** What students build in, likeliest first. */
const BASES = [[20, 5], [20, 2], [10, 5], [10, 2]] as const;
const PACING_UPDATES = 6;
const PILE_UPDATES = 10;
/** Less than either preset's limit, by more than a busy machine's jitter. */
const HASTY_MS = 700;
const AFTER_END_MS = 1200;
const LOCKSTEP_UPDATES = 10;

export const SILENCE: Shortfall = { expected: "a command", detail: "It sent no more commands." };

/** Gives whether the client played. If it did not, no other case can be tried. */
export async function playFirstGame(run: CheckRun): Promise<boolean> {
  const { findings } = run;
  const bases: (readonly [number, number])[] = [...BASES];
  let hasPlayed = false;
  let hasJoined = false;
  for (const [index, [size, players]] of bases.entries()) {
    run.base = { size, players };
    await run.sit(async (sitting) => {
      hasJoined = await judgeGreeting(sitting, run);
      if (!hasJoined) return;
      const game = await sitting.start();
      const early = (await sitting.state(false))?.crash;
      if (!await game.playsOn()) {
        const bad = badCommandIn(game);
        const isHopeless = index === bases.length - 1 || isDeaf(game.link);
        if (bad) await sitting.judge("messages.commands", bad);
        else if (isHopeless) await sitting.judge("start.plays", whySilent(game));
        return;
      }
      const crashes = await driveToPile(game, sitting);
      run.hasFetched = game.tank.coins > 0;
      run.handicap = crashes.find(({ summary }) => !run.hasFetched && summary !== early?.summary);
      // A timer may send commands for a client that has failed. It returns here if no game is better.
      if (run.handicap && index < BASES.length) {
        return void (bases[BASES.length] ??= [size, players]);
      }
      // An exception that ended it is a cause, whenever it comes again.
      const hasLived = !(await sitting.state(false))?.exit;
      for (const crash of [early, ...hasLived ? crashes : []]) {
        if (crash) run.usualCrashes.add(crash.summary);
      }
      hasPlayed = true;
      await judgeWholeGame(game, sitting, run);
    });
    if (hasPlayed || !hasJoined || findings.failed("messages.commands", "start.plays")) break;
  }
  return hasPlayed;
}

/** Gives the exceptions that it threw on the way. Its output is read often, as little is kept. */
async function driveToPile(game: TestGame, { state }: Sitting): Promise<Crash[]> {
  const crashes: Crash[] = [];
  const isDone = (): boolean => game.tank.coins > 0 && game.updates >= PACING_UPDATES;
  for (let left = PILE_UPDATES - game.updates; left > 0 && !isDone(); left--) {
    await game.playUntil(isDone, 1);
    const crash = (await state(false))?.crash;
    if (crash) crashes.push(crash);
  }
  return crashes;
}

async function judgeGreeting({ greeting, judge }: Sitting, run: CheckRun): Promise<boolean> {
  const isJoin = greeting?.action === "join";
  await judge(
    "join.request",
    !(isJoin && greeting.isExact) && {
      expected: "JOIN#",
      detail: greeting ? `It sent ${quote(greeting.text)}.` : "It connected, but sent nothing.",
      cause: greeting && slipIn(greeting),
    },
  );
  const detail = `It speaks the ${run.dialect} dialect.`;
  if (isJoin) run.findings.settle("join.dialect", { verdict: "pass", detail });
  return isJoin;
}

/** What is wrong with a message whose meaning is plain. */
function slipIn({ text, action }: Heard): string | undefined {
  if (!action) return undefined;
  if (text.startsWith("\0")) return "It writes a length before the text, as Java's writeUTF does.";
  if (!text.includes("#")) return "It leaves out the # that ends every message.";
  if (/#\s+$/.test(text)) return "It writes a line break after the #, as println does.";
  if (/[a-z]/.test(text)) return "The original dialect takes only capital letters.";
}

function badCommandIn({ heard }: TestGame): Shortfall | undefined {
  const bad = heard.find(({ isExact }) => !isExact);
  return bad && {
    expected: "UP#, RIGHT#, DOWN#, LEFT# or SHOOT#",
    detail: `It sent ${quote(bad.text)}.`,
    cause: slipIn(bad),
  };
}

function isDeaf({ dialect, calls }: ClientLink): boolean {
  return dialect === "original" && calls === 0;
}

function whySilent({ link, commands }: TestGame): Shortfall {
  if (isDeaf(link)) {
    return {
      expected: `a listener on port ${link.callbackPort}`,
      detail: "It closed its connection after JOIN#, as an original client does, but nothing " +
        `answered on port ${link.callbackPort}.`,
    };
  }
  const tried = "with two players or five, on a map of 10×10 or 20×20";
  return commands.length > 0 ? SILENCE : { ...SILENCE, detail: `It sent no command, ${tried}.` };
}

async function judgeWholeGame(game: TestGame, sitting: Sitting, run: CheckRun): Promise<void> {
  const { findings, base } = run;
  findings.pass("start.plays", `start.players-${base.players}` as CaseId);
  const detail = "It played on a 10×10 map, and not on one of 20×20.";
  findings.settle(
    "start.size",
    base.size === 20 ? { verdict: "pass" } : { verdict: "note", detail },
  );
  await sitting.judge("messages.commands", badCommandIn(game));
  await sitting.judge("pacing.rate", hasteIn(game));
  noteListening(game.link, run);

  let hasGoneOn = false;
  const hasCrashed = await sitting.crashesAt(async () => {
    await game.finish();
    await game.listen(ANSWER_WAIT_MS);
    const sent = game.commands.length;
    if (!(await sitting.state())?.exit) await game.listen(AFTER_END_MS);
    hasGoneOn = game.commands.length > sent + 1;
  });
  await sitting.judge(
    "ending.finished",
    (hasGoneOn || hasCrashed) && {
      expected: "no more commands, and no crash",
      detail: hasGoneOn ? "It went on sending commands." : "It crashed.",
    },
  );
}

function hasteIn({ commands, link }: TestGame): Shortfall | undefined {
  const counted = commands.filter(({ action }) =>
    link.dialect !== "original" || action !== "shoot"
  );
  const hasty = counted.filter(({ at }, n) => n > 0 && at - counted[n - 1]!.at < HASTY_MS).length;
  // A pile's message draws an extra command from some clients, which costs them little.
  if (hasty <= OPEN_MAP.piles.length || hasty < counted.length / 3) return undefined;
  return {
    expected: "one command for each update",
    detail: `${hasty} of its ${counted.length} commands came within 0.7 s of the one before.`,
  };
}

function noteListening({ dialect, refusedCalls }: ClientLink, { findings }: CheckRun): void {
  const detail = dialect === "documented"
    ? "It applies only to the original dialect."
    : refusedCalls.first
    ? "It starts to listen only after it has joined. Our server tries again, but a quick " +
      "original one would lose its first message."
    : refusedCalls.later
    ? "It stops listening between messages. Our server tries again, but the original loses them."
    : undefined;
  const verdict = dialect === "documented" ? "not run" : detail ? "note" : "pass";
  findings.settle("join.listening", { verdict, detail });
}

/** Sends updates as fast as it answers them. If it keeps up, the later games are played so. */
export function tryLockstep(run: CheckRun): Promise<void> {
  return run.sit(async ({ start }) => {
    const game = await start({ isRealTime: false, isHurried: true });
    await game.playsOn();
    const [began, sent, updates] = [performance.now(), game.commands.length, game.updates];
    const isSlow = (): boolean => performance.now() - began > LOCKSTEP_UPDATES * ANSWER_WAIT_MS;
    await game.playUntil(isSlow, LOCKSTEP_UPDATES);
    const keepsUp = !isSlow() && game.commands.length - sent >= game.updates - updates - 1;
    const detail = "It does not answer each update at once. It may keep its own clock, so play " +
      "it in real time.";
    run.findings
      .settle("pacing.lockstep", keepsUp ? { verdict: "pass" } : { verdict: "note", detail });
    run.isRealTime = !keepsUp || run.findings.failed("pacing.rate");
  });
}
