import { type Command, Option } from "commander";
import { openTankPlayer } from "../../../players/tank/registry.ts";
import type { Display, LocalTankPlayer } from "../../../players/tank/local_player.ts";
import { spectatorDisplay } from "../../../players/tank/web.ts";
import { InputError } from "../../common/errors.ts";
import { Random } from "../../common/random.ts";
import { Recorder } from "../../common/record_file.ts";
import { printable } from "../../common/text.ts";
import { narrateForfeits, narrateTallies, narrateWinners } from "../../tank/rules/narration.ts";
import { TANK_RECORD_FORMAT } from "../../tank/rules/record.ts";
import {
  deathOf,
  type Scene,
  seatLabel,
  type TankState,
  winnersIn,
} from "../../tank/rules/scene.ts";
import { scoreboard } from "../../tank/terminal/arena_screen.ts";
import { stdout } from "../../terminal/output.ts";
import { explain } from "../advice.ts";
import { gamesFlag, seedFlag } from "../flags.ts";
import { addPageFlags } from "../page_flags.ts";
import type { Run } from "../run.ts";
import { playerContextFor, type SessionFlags, tracerFor } from "../player_context.ts";

export const TANK_PLAYERS = "human, web, ai, ai:hunter, ai:greedy, ai:random or script:FILE";
export const HOSTED_PLAYERS = `${TANK_PLAYERS}; or exec:CMD or a project's folder`;

/** The flags of every command that plays Battle Tank. */
export interface TankFlags extends SessionFlags {
  readonly player?: string;
  readonly watch?: boolean;
}

export function addTankFlags(command: Command): Command {
  command
    .addOption(gamesFlag())
    .addOption(seedFlag())
    .option("--record <FILE>", "add each game to a record, as it is played")
    .option("--json", "print one JSON object a game, and nothing else, on standard output")
    .option("--watch", "show the arena live in the browser")
    .option("--plain", "line-by-line text in place of the live map");
  return addPageFlags(command);
}

export function dialectFlag(): Option {
  return new Option("--dialect <NAME>", "use only this dialect").choices([
    "documented",
    "original",
  ]);
}

export function addWireFlags(
  command: Command,
  callbackHelp: string,
  ports: (text: string) => number,
): Command {
  return command
    .addOption(dialectFlag())
    .option("--callback-port <PORT>", callbackHelp, ports)
    .option("--trace", "show each message on standard error");
}

/** What a tank command needs around the engine. */
export interface TankSession {
  readonly random: Random;
  readonly seat: LocalTankPlayer | undefined;
  /** Whether anyone is looking, so that games must run in real time. */
  readonly isWatched: boolean;
  readonly trace: ((line: string) => void) | undefined;
  /** Starts a game's record, if one is kept. */
  readonly newRecord: () => ((event: object) => void) | undefined;
  /** Tells the user something, on every screen that is open. */
  readonly inform: (text: string) => void;
  readonly show: (scene: Scene) => void;
  readonly report: (scene: Scene) => void;
  /** Present if there is someone to ask, and the number of games was left open. */
  readonly playAgain: LocalTankPlayer["wantsAnother"];
}

/** Opens the seat, the screens and the record for `engine`, and closes them afterwards. */
export async function runTankSession(
  flags: TankFlags,
  run: Run,
  engine: (session: TankSession) => Promise<void>,
): Promise<void> {
  const random = new Random(flags.seed);
  const context = playerContextFor(flags, run, random.fork("player"));
  const { output } = context;
  const recorder = flags.record === undefined
    ? undefined
    : await Recorder.open(flags.record, TANK_RECORD_FORMAT);
  const resultsToPrint: Scene[] = [];
  let seat: LocalTankPlayer | undefined;
  let spectators: Display | undefined;
  let abortReason: string | undefined;
  let unreported: Scene | undefined;
  let lastResult: string | undefined;
  try {
    if (flags.watch) spectators = spectatorDisplay(context);
    if (flags.player !== undefined) seat = openTankPlayer(flags.player, context);
    const ownDisplay = seat?.display;
    await engine({
      playAgain: flags.games === undefined && !flags.json ? seat?.wantsAnother : undefined,
      random,
      seat,
      isWatched: Boolean(ownDisplay ?? spectators),
      trace: tracerFor(flags),
      newRecord: () => recorder?.newGame(flags.player ?? "the server"),
      inform(text) {
        spectators?.notify(text);
        if (ownDisplay) ownDisplay.notify(text);
        else output.line(text);
      },
      show(scene) {
        unreported = scene;
        ownDisplay?.show({ ...scene, lastResult });
        spectators?.show({ ...scene, lastResult, you: undefined });
      },
      report(scene) {
        unreported = undefined;
        lastResult = narrateWinners(scene);
        // A live map would draw over a result, so that waits until the map has closed.
        if (ownDisplay?.isFullScreen) resultsToPrint.push(scene);
        else printResult(scene, flags);
      },
    });
  } catch (error) {
    abortReason = explain(error, run);
    if (flags.json && !(error instanceof InputError)) {
      stdout.line(JSON.stringify({ result: "aborted", error: abortReason }));
    }
    // Whoever leaves in the middle still gets the scores so far.
    if (!flags.json && unreported?.phase === "playing") resultsToPrint.push(unreported);
    throw error;
  } finally {
    seat?.display?.close(abortReason);
    spectators?.close(abortReason);
    await context.web.close();
    recorder?.close();
    for (const scene of resultsToPrint) printResult(scene, flags);
  }
}

export function printResult(scene: Scene, { json }: { json?: boolean }, extra: object = {}): void {
  if (!json) {
    const ending = scene.phase === "over" ? narrateWinners(scene) : "The game was not finished.";
    const lines = [...narrateTallies(scene), ...narrateForfeits(scene), ending].map(printable);
    return stdout.line([...scoreboard(scene), ...lines].join("\n"));
  }
  const winners = scene.phase === "over" ? winnersIn(scene) : [];
  const ownResult = scene.you === undefined
    ? "finished"
    : winners.includes(scene.you)
    ? "win"
    : "loss";
  stdout.line(JSON.stringify({
    result: scene.phase === "over" ? ownResult : "aborted",
    you: scene.you === undefined ? undefined : seatLabel(scene.you),
    winners: winners.map(seatLabel),
    players: scene.tanks.map((tank) => playerJson(scene, tank)),
    forfeits: scene.forfeits?.map(({ seat, reason }) => ({ player: seatLabel(seat), reason })),
    endInferred: scene.isEndInferred,
    ...extra,
  }));
}

function playerJson(scene: Scene, tank: TankState): object {
  const { seat, points, coins, health } = tank;
  const { cause, killer } = deathOf(scene, tank) ?? {};
  return {
    player: seatLabel(seat),
    name: scene.names[seat],
    points,
    coins,
    health,
    ...scene.tallies?.[seat],
    death: cause,
    killer: killer === undefined ? undefined : seatLabel(killer),
  };
}
