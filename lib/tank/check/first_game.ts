// Finds a game that the client can play, and judges all that such a game shows.
import type { Finding } from "../../check/findings.ts";
import { quote } from "../../common/text.ts";
import type { Crash } from "../../programs/crash.ts";
import { ANSWER_WAIT_MS } from "../engine/lockstep.ts";
import type { CaseId } from "./cases.ts";
import type { ClientLink, Heard } from "./client_link.ts";
import type { CheckRun, Shortfall, Sitting } from "./check_run.ts";
import { OPEN_MAP } from "./maps.ts";
import { crashAfter, goesOnAfterEnd, MAY_NOT_READ, SILENCE } from "./outcomes.ts";
import type { TestGame } from "./test_game.ts";

/** What students build in, likeliest first. */
const BASES = [[20, 5], [20, 2], [10, 5], [10, 2]] as const;
const PACING_UPDATES = 6;
const PILE_UPDATES = 10;
/** Less than either preset's limit, by more than a busy machine's jitter. */
const HASTY_MS = 700;
const LOCKSTEP_UPDATES = 10;

const BREAKDOWN: Shortfall = {
  expected: "commands until the game ends",
  detail: "It broke off in the middle of an ordinary game.",
};
const GOING_ON: Shortfall = {
  expected: "no more commands",
  detail: "It went on sending commands.",
};

/** How well a client played a game. From `brokeOff` up, it can be tried in other games. */
const PLAY = { silent: 0, repeating: 1, brokeOff: 2, doubtful: 3, sound: 4 };

interface Attempt {
  readonly play: number;
  /** Makes this its first game: enters the verdicts, and what later games are compared with. */
  adopt(): void;
}

/** Gives whether the client played. If it did not, no other case can be tried. */
export async function playFirstGame(run: CheckRun): Promise<boolean> {
  let best: Attempt | undefined;
  const hasPlayed = (): boolean => best !== undefined && best.play >= PLAY.brokeOff;
  try {
    for (const [size, players] of BASES) {
      run.base = { size, players };
      const attempt = await run.sit((sitting) => attemptGame(sitting, run));
      if (!attempt) return hasPlayed();
      if (!best || attempt.play > best.play) best = attempt;
      if (best.play === PLAY.sound) break;
    }
    if (!hasPlayed()) best!.adopt();
    return hasPlayed();
  } finally {
    // A game that it played counts even if the search for a better one is cut short.
    if (hasPlayed()) best!.adopt();
  }
}

/** Undefined if it failed in a way that no other game would change. */
async function attemptGame(sitting: Sitting, run: CheckRun): Promise<Attempt | undefined> {
  if (!await judgeGreeting(sitting, run)) return undefined;
  const game = await sitting.start();
  if (await game.playsOn()) return playWholeGame(game, sitting, run);
  const bad = badCommandIn(game);
  if (bad) await sitting.judge("messages.commands", bad);
  else if (isDeaf(game.link)) await sitting.judge("start.plays", whySilent(game));
  else return { play: PLAY.silent, adopt: await sitting.weigh("start.plays", whySilent(game)) };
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

async function playWholeGame(game: TestGame, sitting: Sitting, run: CheckRun): Promise<Attempt> {
  const { weigh, state } = sitting;
  const { findings, base } = run;
  const isDone = (): boolean => game.tank.coins > 0 && game.updates >= PACING_UPDATES;
  await game.playUntil(isDone, PILE_UPDATES - game.updates);
  const hasFetched = game.tank.coins > 0;
  const lasts = await game.playsOn();
  const { exit, thrown = [] } = await state() ?? {};
  const inPlay = thrown.filter(({ lastAt }) => lastAt > game.commands[0]!.at);
  const hasBroken = exit !== undefined || (!lasts && inPlay.length > 0);
  const verdicts = [
    await weigh("messages.commands", badCommandIn(game)),
    await weigh("pacing.rate", hasteIn(game)),
  ];
  if (hasBroken) verdicts.push(await weigh("start.plays", BREAKDOWN));
  const listening = listeningIn(game.link);

  let hasGoneOn = false;
  const ending = await crashAfter("GAME_FINISHED#", sitting, run, async () => {
    hasGoneOn = await goesOnAfterEnd(game, sitting);
  });
  const keepsThrowing = inPlay.some(({ firstAt, lastAt }) => lastAt > firstAt);
  const repetition = !hasFetched && (hasGoneOn || keepsThrowing) &&
    repetitionIn(game, thrown.at(-1));
  const tooSoon = !lasts && "It had stopped sending commands before GAME_FINISHED#.";
  verdicts.push(await weigh("ending.finished", hasGoneOn ? GOING_ON : ending || tooSoon));
  if (repetition) verdicts.push(await weigh("start.plays", repetition));

  const stopsAtEnd = lasts && !exit && !hasGoneOn;
  const isSound = hasFetched || (stopsAtEnd && thrown.length === 0);
  const adopt = (): void => {
    const usual = new Set(thrown.map(({ kind }) => kind));
    run.base = base;
    run.first = { hasFetched, lasts: lasts && !exit, stopsAtEnd, usual, handicap: inPlay[0] };
    for (const enter of verdicts) enter();
    findings.settle("join.listening", listening);
    if (repetition) return;
    if (!hasFetched && !stopsAtEnd) {
      return findings.settle("start.plays", { verdict: "not run", detail: MAY_NOT_READ });
    }
    const detail = "It played on a 10×10 map, and not on one of 20×20.";
    findings
      .settle("start.size", base.size === 20 ? { verdict: "pass" } : { verdict: "note", detail });
    findings.pass("start.plays", `start.players-${base.players}` as CaseId);
  };
  if (repetition) return { play: PLAY.repeating, adopt };
  return { play: hasBroken ? PLAY.brokeOff : isSound ? PLAY.sound : PLAY.doubtful, adopt };
}

function repetitionIn({ commands }: TestGame, crash: Crash | undefined): Shortfall | false {
  const { text, action } = commands[0]!;
  return commands.every((command) => command.action === action) && {
    expected: "commands that follow the game",
    detail: `It only repeated ${quote(text)}, whatever it was sent.`,
    cause: crash && `It throws ${crash.summary}, and a timer may be sending the commands.`,
  };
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

function listeningIn({ dialect, refusedCalls }: ClientLink): Finding {
  if (dialect === "documented") {
    return { verdict: "not run", detail: "It applies only to the original dialect." };
  }
  const detail = refusedCalls.first
    ? "It starts to listen only after it has joined. Our server tries again, but a quick " +
      "original one would lose its first message."
    : refusedCalls.later
    ? "It stops listening between messages. Our server tries again, but the original loses them."
    : undefined;
  if (detail) return { verdict: "note", detail };
  // A gap of a few milliseconds, as when it opens a new listener for each message, goes unseen.
  return { verdict: "pass", detail: "It was listening each time that the checker called." };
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
