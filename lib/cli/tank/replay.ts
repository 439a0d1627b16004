import { type Command, Option } from "commander";
import { BATTLE_TANK } from "../../tank/referee/tournament_game.ts";
import { InputError } from "../../common/errors.ts";
import { printable } from "../../common/text.ts";
import { TANK_PAGE } from "../../tank/page/app.ts";
import { framesOf, resultProblem, type TankEvent } from "../../tank/rules/playback.ts";
import { parseTankRecord } from "../../tank/rules/record.ts";
import { playFrames } from "../../tank/terminal/replay.ts";
import { stderr, stdout } from "../../terminal/output.ts";
import { canUseScreen } from "../../terminal/screen.ts";
import { examples, wholeNumber } from "../flags.ts";
import { addPageFlags, type PageFlags, showPage } from "../page_flags.ts";
import { type Archive, loadGames } from "../records.ts";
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

export function addTankReplay(tank: Command, run: Run): void {
  const command = tank.command("replay")
    .description("show a recorded game, and check its result against its commands")
    .argument("<FILE>", "a record, or a tank tournament's results")
    .option(
      "--game <N>",
      "which game of the file (default: the first, or all as text)",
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
  const isLive = flags.web || (!flags.json && !flags.plain && canUseScreen(stdout));
  for (
    const [number, game] of loadGames(path, ARCHIVE, flags.game ?? (isLive ? 1 : undefined))
  ) {
    const events: TankEvent[] = game.events.map(({ event }) => event);
    const frames = framesOf(events);
    const last = frames.at(-1);
    const name = `Game ${number} of ${printable(path)}`;
    if (!last && isLive) throw new InputError(`${name} never started.`);
    if (!last) {
      stderr.line(`${name} never started.`);
      continue;
    }
    const problem = resultProblem(events, last);
    if (problem) {
      stderr.line(`${name} fails verification. ${problem}`);
      run.exitStatus = 1;
    }
    if (flags.web) return showPage(TANK_PAGE, { page: "tank-replay", events }, flags, run);
    if (isLive) await playFrames(frames, stdout, run);
    printResult(last, flags, problem ? { error: problem } : {});
  }
}
