// What a game shows about a client. A timer can send commands for one that has failed, and a side
// thread can throw in one that has not, so each game is compared with its first.
import { plural } from "../../common/text.ts";
import { describeExit } from "../../programs/exit_status.ts";
import { ANSWER_WAIT_MS } from "../engine/lockstep.ts";
import { sameCell } from "../rules/grid.ts";
import { formatCell } from "../rules/wire.ts";
import type { CheckRun, Outcome, Shortfall, Sitting } from "./check_run.ts";
import type { TestGame } from "./test_game.ts";

const NEAR_PILE_UPDATES = 12;
/** Long enough for two commands from a slow timer. */
const AFTER_END_MS = 4000;
const CELLS_SHOWN = 10;

export const SILENCE: Shortfall = { expected: "a command", detail: "It sent no more commands." };
export const MAY_NOT_READ = "Nothing showed that it reads our messages: it fetched no pile, and " +
  "did not play until the end and then stop.";

/** Gives whether it comes to have more than `coins`. */
export function fetches(game: TestGame, coins = 0): Promise<boolean> {
  return game.playUntil(() => game.tank.coins > coins, NEAR_PILE_UPDATES);
}

/** Says where the pile was, and where its tank went instead. */
export function missed({ plan, refusals, updates, visited, tank }: TestGame): Shortfall {
  const route = visited.map(formatCell).filter((cell, n, all) => cell !== all[n - 1]);
  const shown = route.length > CELLS_SHOWN ? [...route.slice(0, CELLS_SHOWN), "…"] : route;
  const bumps = refusals.filter((refusal) => refusal === "OBSTACLE").length;
  return {
    expected: `a drive from ${route[0]} to the pile at ${formatCell(plan.map.piles[0]!)}`,
    detail: `After ${plural(updates, "update")} its tank was at ${formatCell(tank)}. ` +
      (route.length > 1 ? `It went ${shown.join(" → ")}.` : "It never left that cell.") +
      (bumps > 0 ? ` It drove into an obstacle ${plural(bumps, "time")}.` : ""),
  };
}

/** Ends the game. One more command is forgiven, as the client may stop when that is refused. */
export async function goesOnAfterEnd(game: TestGame, { state }: Sitting): Promise<boolean> {
  await game.finish();
  const lateAt = performance.now() + ANSWER_WAIT_MS;
  const hasGoneOn = (): boolean => game.commands.filter(({ at }) => at > lateAt).length > 1;
  await game.listen(ANSWER_WAIT_MS);
  if (!(await state())?.exit) await game.listen(AFTER_END_MS, hasGoneOn);
  return hasGoneOn();
}

/** Makes `event` happen, and judges only by what comes after it. `what` names it in a sentence. */
export async function crashAfter(
  what: string,
  { link, state }: Sitting,
  { first }: CheckRun,
  event: () => Promise<unknown>,
): Promise<Outcome> {
  const before = await state();
  if (before?.exit) return `It ${describeExit(before.exit)} before ${what}.`;
  const [eventAt, calls] = [performance.now(), link.calls];
  await event();
  const { exit, thrown = [] } = await state() ?? {};
  if (link.dialect === "original" && link.calls === calls) {
    return `It had stopped listening before ${what}.`;
  }
  const isNew = thrown.some(({ kind, firstAt }) => firstAt >= eventAt && !first.usual.has(kind));
  // An exit with a message is a fair reply to bad news. A fatal signal is not.
  if (isNew || exit?.signal) return { expected: "no crash", detail: `It crashed after ${what}.` };
  const last = thrown.findLast(({ lastAt, endsSideThread }) =>
    lastAt >= eventAt && !endsSideThread
  );
  return exit && last &&
    `It printed ${last.summary} and ended after ${what}. It prints that in ordinary play too, so ` +
      "it may have crashed or may have quit.";
}

/** For a game that differs from its first in one thing. */
export async function playsAsBefore(
  game: TestGame,
  sitting: Sitting,
  run: CheckRun,
): Promise<Outcome> {
  if (!await game.playsOn()) {
    return game.commands.length > 0 ? SILENCE : { ...SILENCE, detail: "It sent no command." };
  }
  const { seat, rules: { players } } = game.plan;
  const { hasFetched } = run.first;
  const isWorthWaiting = hasFetched || players === 1 || await throwsAnew(sitting, run);
  if (isWorthWaiting && await fetches(game)) {
    run.hasFetchedAlone ||= players === 1;
    return false;
  }
  // Among other neighbours it may rightly leave the pile, to go for the nearest tank, say.
  const hasSameNeighbours = seat === 0 && players === run.base.players;
  if (hasFetched && (hasSameNeighbours || isLost(game))) {
    const { expected, detail } = missed(game);
    return {
      expected,
      detail: `It fetches piles in an ordinary game, but fetched no pile in this one. ${detail}`,
      assumesFetching: true,
    };
  }
  if (await throwsAnew(sitting, run)) {
    return { expected: "no new exception", detail: "It fetched no pile, and threw an exception." };
  }
  if ((await sitting.state(false))?.exit) return unlessUsual(SILENCE, run);
  return readsOn(game, sitting, run);
}

/** For a game in which a command has just been refused. It may end the game. */
export async function playsOnAfter(
  what: string,
  game: TestGame,
  sitting: Sitting,
  run: CheckRun,
): Promise<Outcome> {
  if (!await game.playsOn()) {
    return unlessUsual({ ...SILENCE, detail: `It sent nothing after ${what}.` }, run);
  }
  if (run.isRealTime && run.first.hasFetched && await fetches(game, game.tank.coins)) return false;
  return readsOn(game, sitting, run);
}

/** It sends commands, but fetches no pile. If it keeps its own clock, the end is the last test. */
async function readsOn(game: TestGame, sitting: Sitting, run: CheckRun): Promise<Outcome> {
  if (!run.isRealTime) return false;
  // An exception at the end itself has a case of its own.
  const hasThrown = await throwsAnew(sitting, run);
  if (!await goesOnAfterEnd(game, sitting)) return false;
  if (!run.first.stopsAtEnd && !hasThrown) return MAY_NOT_READ;
  return {
    expected: "commands that follow the game",
    detail: "It seems to have stopped reading: it made for no pile, and went on sending commands " +
      "after GAME_FINISHED#.",
  };
}

function unlessUsual(silence: Shortfall, { first }: CheckRun): Outcome {
  return first.lasts ? silence : "It stopped sending commands, as it does in an ordinary game.";
}

async function throwsAnew({ state }: Sitting, { first }: CheckRun): Promise<boolean> {
  return (await state(false))?.thrown?.some(({ kind }) => !first.usual.has(kind)) ?? false;
}

function isLost({ refusals, visited, tank }: TestGame): boolean {
  return refusals.filter((refusal) => refusal !== "TOO_QUICK").length >= 3 ||
    visited.every((cell) => sameCell(cell, tank));
}
