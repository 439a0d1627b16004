// The games after the first. Each changes one thing, so that a failure points at its cause.
import { plural } from "../../common/text.ts";
import { sameCell } from "../rules/grid.ts";
import type { Refusal } from "../rules/message.ts";
import { MAX_PLAYERS } from "../rules/rules.ts";
import { isAlive } from "../rules/scene.ts";
import type { CaseId } from "./cases.ts";
import type { CheckRun, Shortfall, Sitting } from "./check_run.ts";
import { SILENCE } from "./first_game.ts";
import { EXPIRY_MAP, mapForSeat, NO_BRICKS_MAP, OPEN_MAP, WALL_MAP, WATER_MAP } from "./maps.ts";
import type { GamePlan, TestGame } from "./test_game.ts";

/** Twice what the longest set route takes. */
const DRIVING_UPDATES = 30;
const NEAR_PILE_UPDATES = 12;
const EXPIRY_UPDATES = 9;

const NO_PILE: Shortfall = {
  expected: "the same play as in its first game",
  detail: "It fetched no pile this time.",
};

export type Stage = (run: CheckRun) => Promise<void>;

/** One case in a game of its own, which is played only if the case is wanted. */
function alone(
  id: CaseId,
  play: (sitting: Sitting, run: CheckRun) => Promise<Shortfall | false | undefined>,
  whyNot: (run: CheckRun) => string | false = () => false,
): Stage {
  return async (run) => {
    if (!run.findings.lacks(id)) return;
    const detail = whyNot(run);
    if (detail) return run.findings.settle(id, { verdict: "not run", detail });
    await run.sit(async (sitting) => sitting.judge(id, await play(sitting, run)));
  };
}

const hasCoins = (game: TestGame) => (): boolean => game.tank.coins > 0;

async function crashAfter(
  what: string,
  { crashesAt }: Sitting,
  event: () => Promise<unknown>,
): Promise<Shortfall | false> {
  return await crashesAt(event) && { expected: "no crash", detail: `It crashed after ${what}.` };
}

const ifManual = ({ isManual }: CheckRun): string | false =>
  isManual && "A crash can be seen only in a program that the checker starts.";

const JOIN_REFUSALS: [CaseId, Refusal][] = [
  ["join.full", "PLAYERS_FULL"],
  ["join.already-added", "ALREADY_ADDED"],
  ["join.already-started", "GAME_ALREADY_STARTED"],
  ["join.finished", "GAME_HAS_FINISHED"],
];

const refusedJoins = JOIN_REFUSALS.map(([id, refusal]) =>
  alone(
    id,
    (sitting) => crashAfter(`${refusal}#`, sitting, () => sitting.link.refuse(refusal)),
    ifManual,
  )
);

/** A client that drops a message may still send commands, so it must also do as well as before. */
async function playsAsBefore(game: TestGame, run: CheckRun): Promise<Shortfall | false> {
  if (!await game.playsOn()) return SILENCE;
  return run.hasFetched && !await game.playUntil(hasCoins(game), NEAR_PILE_UPDATES) && NO_PILE;
}

/**
 * Among other tanks, a client may rightly leave the pile, to go for the nearest tank, say. So it
 * fails only if it is also lost, or throws an exception. Its commands alone may come from a timer.
 */
async function playsItsPart(
  game: TestGame,
  { state }: Sitting,
  run: CheckRun,
): Promise<Shortfall | false> {
  if (!await game.playsOn()) return SILENCE;
  const hasThrown = async (): Promise<boolean> => Boolean((await state(false))?.crash);
  const isAlone = game.plan.rules.players === 1;
  if (!isAlone && !run.hasFetched && !await hasThrown()) return false;
  if (await game.playUntil(hasCoins(game), NEAR_PILE_UPDATES)) {
    run.hasFetchedAlone ||= isAlone;
    return false;
  }
  const isLost = game.refusals.filter((refusal) => refusal !== "TOO_QUICK").length >= 3 ||
    game.visited.every((cell) => sameCell(cell, game.tank));
  return ((run.hasFetched && isLost) || await hasThrown()) && NO_PILE;
}

function withPlan(plan: Partial<GamePlan>) {
  return async ({ start }: Sitting, run: CheckRun): Promise<Shortfall | false> =>
    playsAsBefore(await start(plan), run);
}

const seats = [1, 2, 3, 4].map((seat) => async (run: CheckRun): Promise<void> => {
  const { findings, base } = run;
  const id = `start.seat-${seat + 1}` as CaseId;
  const players = Math.max(base.players, seat + 1);
  const needed = `start.players-${players}`;
  if (findings.failed(needed as CaseId)) return findings.block([id], `It depends on ${needed}.`);
  await alone(id, async (sitting) => {
    const game = await sitting.start({ seat, map: mapForSeat(seat, run.rules()) }, { players });
    return playsItsPart(game, sitting, run);
  })(run);
});

const playerCounts = Array.from(
  { length: MAX_PLAYERS },
  (_, others) =>
    alone(`start.players-${others + 1}` as CaseId, async (sitting, run) => {
      return playsItsPart(await sitting.start({}, { players: others + 1 }), sitting, run);
    }),
);

/** Says so if it plays among one number of players and no other. */
const explainPlayerCounts: Stage = ({ findings, base }) => {
  const ids = playerCounts.map((_, others) => `start.players-${others + 1}` as CaseId);
  const failed = ids.filter((id) => findings.failed(id));
  for (const id of failed.length === MAX_PLAYERS - 1 ? failed : []) {
    findings.explain(id, `It plays only when there are exactly ${plural(base.players, "player")}.`);
  }
  return Promise.resolve();
};

const COMMAND_REFUSALS: [CaseId, Refusal][] = [
  ["refusals.too-quick", "TOO_QUICK"],
  ["refusals.cell-occupied", "CELL_OCCUPIED"],
  ["refusals.obstacle", "OBSTACLE"],
  ["refusals.invalid-cell", "INVALID_CELL"],
  ["refusals.request-error", "REQUEST_ERROR"],
  ["refusals.not-started", "GAME_NOT_STARTED_YET"],
];

/** One game serves for as many refusals as the client lives through. */
const refusedCommands: Stage = async (run) => {
  const left = (): [CaseId, Refusal][] => COMMAND_REFUSALS.filter(([id]) => run.findings.lacks(id));
  for (let games = left().length; games > 0 && left().length > 0; games--) {
    await run.sit(async ({ start, judge }) => {
      const game = await start();
      await game.playsOn();
      for (const [id, refusal] of left()) {
        if (game.tank.coins === 1000 * OPEN_MAP.piles.length) return;
        game.nextRefusal = refusal;
        if (!await game.playUntil(() => game.nextRefusal === undefined, 4)) return;
        const playsOn = await game.playsOn();
        await judge(id, !playsOn && { ...SILENCE, detail: `It sent nothing after ${refusal}#.` });
        if (!playsOn) return;
      }
    });
  }
};

const notContestant = alone("refusals.not-contestant", async (sitting) => {
  const game = await sitting.start();
  await game.playsOn();
  return crashAfter("NOT_A_VALID_CONTESTANT#", sitting, () => {
    game.nextRefusal = "NOT_A_VALID_CONTESTANT";
    return game.playUntil(() => game.nextRefusal === undefined, 6);
  });
}, ifManual);

const death = alone("ending.death", async (sitting) => {
  const game = await sitting.start();
  await game.playsOn();
  return crashAfter("its tank died", sitting, async () => {
    // The original dialect has a word of its own for drowning.
    await sitting.link.send([{ type: "refusal", refusal: "PITFALL" }]);
    game.isKilled = true;
    await game.playUntil(() => false, 2);
    await sitting.link.send([{ type: "refusal", refusal: "DEAD" }]);
  });
}, ifManual);

/** With no other tank, if it can drive alone, so that only the pile draws it. */
function drive(
  { start }: Sitting,
  { hasFetchedAlone, base }: CheckRun,
  plan: Partial<GamePlan>,
): Promise<TestGame> {
  return start(plan, { players: hasFetchedAlone ? 1 : base.players });
}

function missed(game: TestGame): Shortfall {
  const { x, y } = game.plan.map.piles[0]!;
  const bumps = game.refusals.filter((refusal) => refusal === "OBSTACLE").length;
  return {
    expected: `a drive to ${x},${y}`,
    detail:
      `After ${plural(game.updates, "update")} its tank was at ${game.tank.x},${game.tank.y}.` +
      (bumps > 0 ? ` It drove into an obstacle ${plural(bumps, "time")}.` : ""),
  };
}

const pile: Stage = async (run) => {
  if (run.hasFetched || run.hasFetchedAlone) return run.findings.pass("driving.pile");
  if (!run.findings.lacks("driving.pile", ...DRIVING)) return;
  await run.sit(async (sitting) => {
    const game = await drive(sitting, run, {});
    const hasFetched = await game.playUntil(hasCoins(game), NEAR_PILE_UPDATES);
    const cause = run.handicap && `It throws ${run.handicap.summary} once a game has started.`;
    await sitting.judge("driving.pile", !hasFetched && { ...missed(game), cause });
  });
  if (run.findings.failed("driving.pile")) {
    run.findings.block(DRIVING, "It depends on driving.pile.");
  }
};

const DRIVING: CaseId[] = ["driving.water", "driving.wall", "driving.expired"];

const water = alone("driving.water", async (sitting, run) => {
  const game = await drive(sitting, run, { map: WATER_MAP });
  await game.playUntil(() => game.tank.coins > 0 || !isAlive(game.tank), DRIVING_UPDATES);
  const { x, y } = game.tank;
  return !isAlive(game.tank) && { expected: "a way round", detail: `It drowned at ${x},${y}.` };
});

const wall = alone("driving.wall", async (sitting, run) => {
  const game = await drive(sitting, run, { map: WALL_MAP });
  return !await game.playUntil(hasCoins(game), DRIVING_UPDATES) && missed(game);
});

/** In real time, so that a client's clock and a count of updates agree. */
const expired = alone("driving.expired", async (sitting, run) => {
  const game = await drive(sitting, run, { map: EXPIRY_MAP, isRealTime: true });
  const gone = EXPIRY_MAP.piles[0]!;
  await game.playUntil(() => sameCell(game.tank, gone) || game.tank.y >= 2, EXPIRY_UPDATES);
  return sameCell(game.tank, gone) && {
    expected: "a drive to the other pile",
    detail: `It drove to ${gone.x},${gone.y}, though the pile there had lasted only 2 s.`,
    cause: "The server never says that a pile has gone, so a client must count its lifetime.",
  };
});

export const STAGES: readonly Stage[] = [
  ...refusedJoins,
  alone(
    "messages.merged",
    withPlan({ delivery: "merged" }),
    ({ dialect }) => dialect === "original" && "The original sends one message a connection.",
  ),
  alone("messages.split", withPlan({ delivery: "split" })),
  ...playerCounts,
  explainPlayerCounts,
  ...seats,
  alone("start.no-bricks", withPlan({ map: NO_BRICKS_MAP })),
  refusedCommands,
  notContestant,
  death,
  pile,
  water,
  wall,
  expired,
];
