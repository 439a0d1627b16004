import { type Command, Option } from "commander";
import { BATTLE_TANK } from "../../tank/referee/tournament_game.ts";
import { InputError } from "../../common/errors.ts";
import { printable } from "../../common/text.ts";
import { TANK_PAGE } from "../../tank/page/app.ts";
import {
  finalScene,
  recordWarning,
  type ReplayGame,
  resultProblem,
} from "../../tank/rules/playback.ts";
import { parseTankRecord, type TankEvent } from "../../tank/rules/record.ts";
import type { Scene } from "../../tank/rules/scene.ts";
import { playGames } from "../../tank/terminal/replay.ts";
import { stderr, stdout } from "../../terminal/output.ts";
import { canUseScreen } from "../../terminal/screen.ts";
import { inOrder } from "../../common/in_order.ts";
import { examples, wholeNumber } from "../flags.ts";
import { addPageFlags, type PageFlags, showPage } from "../page_flags.ts";
import { type Archive, firstFew, loadGames } from "../records.ts";
import type { Run } from "../run.ts";
import { printResult } from "./session.ts";

const ARCHIVE: Archive<TankEvent> = {
  parseRecord: parseTankRecord,
  game: BATTLE_TANK,
};

interface ReplayFlags extends PageFlags {
  readonly game?: number;
  readonly web?: boolean;
  readonly json?: boolean;
  readonly plain?: boolean;
}

interface CheckedGame extends ReplayGame {
  readonly last: Scene;
  /** Why it fails verification, if it does. */
  readonly problem: string | undefined;
}

export function addTankReplay(tank: Command, run: Run): void {
  const command = tank.command("replay")
    .description("show a recorded game, and check its result against its commands")
    .argument("<FILE>", "a record, or a tank tournament's results")
    .option(
      "--game <N>",
      "which game of the file (default: all)",
      wholeNumber(1),
    )
    .addOption(new Option("--web", "show it in the browser").conflicts("json"))
    .option("--json", "print one JSON object a game")
    .option("--plain", "print only the scores");
  addPageFlags(command)
    .addHelpText("after", examples("tank replay games.jsonl --web"))
    .action((path: string, flags: ReplayFlags) => replay(path, flags, run));
}

async function replay(path: string, flags: ReplayFlags, run: Run): Promise<void> {
  const games = checkedGames(path, flags.game, run);
  const isLive = flags.web || (!flags.json && !flags.plain && canUseScreen(stdout));
  if (!isLive) return printGames(games, flags);
  const offered = firstFew(games, ({ events }) => events.length);
  if (offered.length === 0) throw new InputError(`${printable(path)} has no game to show.`);
  if (!flags.web) return printGames(await playGames(offered, stdout, run), flags);
  const shown = offered.map(({ number, events, warning }) => ({ number, events, warning }));
  return showPage(TANK_PAGE, { page: "tank-replay", games: shown }, flags, run);
}

function* checkedGames(path: string, wanted: number | undefined, run: Run): Generator<CheckedGame> {
  for (const [number, game] of inOrder(loadGames(path, ARCHIVE, wanted))) {
    const events = game.events.map(({ event }) => event);
    const last = finalScene(events);
    const name = `Game ${number} of ${printable(path)}`;
    if (!last) {
      stderr.line(`${name} never started.`);
      continue;
    }
    const problem = resultProblem(events, last);
    if (problem) {
      stderr.line(`${name} fails verification. ${problem}`);
      run.exitStatus = 1;
    }
    yield { number, events, last, problem, warning: recordWarning(events, last) };
  }
}

function printGames(games: Iterable<CheckedGame>, flags: ReplayFlags): void {
  for (const { number, last, problem, warning } of games) {
    if (!flags.json) stdout.line(`Game ${number}`);
    printResult(last, flags, problem ? { error: problem } : {});
    if (warning && !flags.json) stdout.line(warning);
  }
}
