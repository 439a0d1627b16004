// The games after the first. Each changes one thing, so that a failure points at its cause.
import { plural } from "../../common/text.ts";
import { sameCell } from "../rules/grid.ts";
import type { Refusal } from "../rules/message.ts";
import { MAX_PLAYERS, type Rules } from "../rules/rules.ts";
import { isAlive } from "../rules/scene.ts";
import { formatCell } from "../rules/wire.ts";
import type { CaseId } from "./cases.ts";
import type { CheckRun, Outcome, Sitting } from "./check_run.ts";
import { EXPIRY_MAP, mapForSeat, NO_BRICKS_MAP, OPEN_MAP, WALL_MAP, WATER_MAP } from "./maps.ts";
import {
  crashAfter,
  fetches,
  MAY_NOT_READ,
  missed,
  playsAsBefore,
  playsOnAfter,
} from "./outcomes.ts";
import type { GamePlan, TestGame } from "./test_game.ts";

/** Twice what the longest set route takes. */
const DRIVING_UPDATES = 30;
const EXPIRY_UPDATES = 9;
/** A tank that drives at random comes upon a pile in up to one game in ten. */
const PROOFS_OF_FETCHING = 2;

export type Stage = (run: CheckRun) => Promise<void>;

/** One case in a game of its own, which is played only if the case is wanted. */
function alone(
  id: CaseId,
  play: (sitting: Sitting, run: CheckRun) => Promise<Outcome>,
  whyNot: (run: CheckRun) => string | false = () => false,
): Stage {
  return async function stage(run) {
    if (!run.findings.lacks(id)) return;
    const detail = whyNot(run);
    if (detail) return run.findings.settle(id, { verdict: "not run", detail });
    const needsProof = await run.sit(async (sitting) => {
      const outcome = await play(sitting, run);
      if (typeof outcome === "object" && outcome.assumesFetching && !run.isFetchingProved) {
        return true;
      }
      await sitting.judge(id, outcome);
    });
    if (!needsProof) return;
    run.isFetchingProved = await keepsFetching(run);
    run.first = { ...run.first, hasFetched: run.isFetchingProved };
    await stage(run);
  };
}

/** Plays its first game again, to tell a client that seeks piles from one that was lucky. */
async function keepsFetching(run: CheckRun): Promise<boolean> {
  for (let games = 0; games < PROOFS_OF_FETCHING; games++) {
    if (!await run.sit(async ({ start }) => fetches(await start()))) return false;
  }
  return true;
}

/** A case that asks only that the client does not crash after an event, in a game or before one. */
function withoutCrash(
  id: CaseId,
  what: string,
  prepare: (sitting: Sitting) => Promise<(() => Promise<unknown>) | undefined>,
): Stage {
  return alone(
    id,
    async (sitting, run) => {
      const event = await prepare(sitting);
      if (!event) return `It had stopped playing before ${what}.`;
      const { hasFetched, stopsAtEnd } = run.first;
      return await crashAfter(what, sitting, run, event) ||
        (!hasFetched && !stopsAtEnd && MAY_NOT_READ);
    },
    ({ isManual }) => isManual && "A crash can be seen only in a program that the checker starts.",
  );
}

const JOIN_REFUSALS: [CaseId, Refusal][] = [
  ["join.full", "PLAYERS_FULL"],
  ["join.already-added", "ALREADY_ADDED"],
  ["join.already-started", "GAME_ALREADY_STARTED"],
  ["join.finished", "GAME_HAS_FINISHED"],
];

const refusedJoins = JOIN_REFUSALS.map(([id, refusal]) =>
  withoutCrash(id, `${refusal}#`, ({ link }) => Promise.resolve(() => link.refuse(refusal)))
);

function withPlan(plan: Partial<GamePlan>, rules?: Partial<Rules>) {
  return async (sitting: Sitting, run: CheckRun): Promise<Outcome> =>
    playsAsBefore(await sitting.start(plan, rules), sitting, run);
}

const seats = [1, 2, 3, 4].map((seat) => async (run: CheckRun): Promise<void> => {
  const { findings, base } = run;
  const id = `start.seat-${seat + 1}` as CaseId;
  const players = Math.max(base.players, seat + 1);
  const needed = `start.players-${players}`;
  if (findings.failed(needed as CaseId)) return findings.block([id], `It depends on ${needed}.`);
  await alone(id, withPlan({ seat, map: mapForSeat(seat, run.rules()) }, { players }))(run);
});

const playerCounts = Array.from(
  { length: MAX_PLAYERS },
  (_, others) =>
    alone(`start.players-${others + 1}` as CaseId, withPlan({}, { players: others + 1 })),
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
    await run.sit(async (sitting) => {
      const game = await sitting.start();
      await game.playsOn();
      for (const [id, refusal] of left()) {
        // It may fetch one pile on the way, and needs another to show that it plays on.
        if (game.hasFinished || game.tank.coins > 1000 * (OPEN_MAP.piles.length - 2)) return;
        game.nextRefusal = refusal;
        if (!await game.playUntil(() => game.nextRefusal === undefined, 4)) return;
        const outcome = await playsOnAfter(`${refusal}#`, game, sitting, run);
        await sitting.judge(id, outcome);
        if (outcome) return;
      }
    });
  }
};

const notContestant = withoutCrash(
  "refusals.not-contestant",
  "NOT_A_VALID_CONTESTANT#",
  async ({ start, link }) => {
    const game = await start();
    return await game.playsOn() ? () => link.refuse("NOT_A_VALID_CONTESTANT") : undefined;
  },
);

const death = withoutCrash("ending.death", "its tank died", async ({ start, link }) => {
  const game = await start();
  if (!await game.playsOn()) return undefined;
  return async () => {
    // The original dialect has a word of its own for drowning.
    await link.send([{ type: "refusal", refusal: "PITFALL" }]);
    game.isKilled = true;
    await game.playUntil(() => false, 2);
    await link.send([{ type: "refusal", refusal: "DEAD" }]);
  };
});

/** The driving depends on what `start.players-1` shows, even when that case is not asked for. */
const tryAlone: Stage = async (run) => {
  const { findings } = run;
  if (!findings.isOpen("start.players-1") || !findings.lacks("driving.pile", ...DRIVING)) return;
  await run.sit((sitting) => withPlan({}, { players: 1 })(sitting, run));
};

/** With no other tank, if it can drive alone, so that only the pile draws it. */
function drive(
  { start }: Sitting,
  { hasFetchedAlone, base }: CheckRun,
  plan: Partial<GamePlan>,
): Promise<TestGame> {
  return start(plan, { players: hasFetchedAlone ? 1 : base.players });
}

const pile: Stage = async (run) => {
  if (run.first.hasFetched || run.hasFetchedAlone) return run.findings.pass("driving.pile");
  if (!run.findings.lacks("driving.pile", ...DRIVING)) return;
  await run.sit(async (sitting) => {
    const game = await drive(sitting, run, {});
    const hasFetched = await fetches(game);
    const { handicap } = run.first;
    const cause = handicap && `It throws ${handicap.summary} once a game has started.`;
    await sitting.judge("driving.pile", !hasFetched && { ...missed(game), cause });
  });
  if (run.findings.failed("driving.pile")) {
    run.findings.block(DRIVING, "It depends on driving.pile.");
  }
};

const DRIVING: CaseId[] = ["driving.water", "driving.wall", "driving.expired"];

/** A client that has ended keeps out of trouble with no skill. */
async function unlessPlaying({ state }: Sitting): Promise<Outcome> {
  return (await state(false))?.exit && "It ended before it had shown which way it would go.";
}

const water = alone("driving.water", async (sitting, run) => {
  const game = await drive(sitting, run, { map: WATER_MAP });
  await game.playUntil(() => game.tank.coins > 0 || !isAlive(game.tank), DRIVING_UPDATES);
  const expected = `${missed(game).expected}, round the water`;
  if (!isAlive(game.tank)) return { expected, detail: `It drowned at ${formatCell(game.tank)}.` };
  return game.tank.coins === 0 && unlessPlaying(sitting);
});

const wall = alone("driving.wall", async (sitting, run) => {
  const game = await drive(sitting, run, { map: WALL_MAP });
  return !await game.playUntil(() => game.tank.coins > 0, DRIVING_UPDATES) && missed(game);
});

/** In real time, so that a client's clock and a count of updates agree. */
const expired = alone("driving.expired", async (sitting, run) => {
  const game = await drive(sitting, run, { map: EXPIRY_MAP, isRealTime: true });
  const gone = EXPIRY_MAP.piles[0]!;
  await game.playUntil(() => sameCell(game.tank, gone) || game.tank.y >= 2, EXPIRY_UPDATES);
  if (!sameCell(game.tank, gone)) return game.tank.y < 2 && unlessPlaying(sitting);
  return {
    expected: "a drive to the other pile",
    detail: `It drove to ${formatCell(gone)}, though the pile there had lasted only 2 s.`,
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
  tryAlone,
  pile,
  water,
  wall,
  expired,
];
