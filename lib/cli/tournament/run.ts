import { type Command, InvalidArgumentError } from "commander";
import { type Entrant, parseEntrants } from "../../tournament/entrants.ts";
import { Ledger } from "../../tournament/ledger.ts";
import { mergeResults } from "../../tournament/merge.ts";
import type { TournamentGame } from "../../tournament/game.ts";
import type { Shard } from "../../tournament/schedule.ts";
import { TOURNAMENT_GAMES } from "./games.ts";
import { differenceBetween, headerLine, RESULTS_FORMAT } from "../../tournament/results.ts";
import { gamesLeft, runTournament } from "../../tournament/run.ts";
import { MAX_GAMES, type SharedSettings, type Tournament } from "../../tournament/tournament.ts";
import { InputError } from "../../common/errors.ts";
import { JsonLinesWriter } from "../../common/json_lines.ts";
import { Random } from "../../common/random.ts";
import { plural, printable, withCommas } from "../../common/text.ts";
import { sizeOf } from "../../common/text_file.ts";
import { stderr } from "../../terminal/output.ts";
import { Progress } from "../../terminal/progress.ts";
import { limitMs, seedFlag, startupFlag, wholeNumber } from "../flags.ts";
import type { Run } from "../run.ts";
import { addReportFlags, prepareReports, type ReportFlags } from "./report.ts";

const MAX_JOBS = 256;

/** The flags that both games' tournaments share. */
export interface SharedFlags extends ReportFlags {
  readonly seed?: number;
  readonly jobs?: number;
  readonly resume?: boolean;
  readonly shard?: Shard;
  readonly run?: string;
  readonly startupTimeout: number;
}

/** What one game's command adds. */
export interface GameCommand<Settings extends Tournament = Tournament> {
  readonly game: TournamentGame<Settings>;
  readonly checkBot: (text: string) => void;
  /** Adds the game's own settings to the shared ones. */
  readonly define: (shared: SharedSettings) => NoInfer<Settings>;
}

export function addTournamentFlags(command: Command): Command {
  command
    .argument(
      "<ENTRANT...>",
      "[NAME=]P for a built-in player, [NAME=]exec:CMD, or a folder of submissions",
    )
    .option("--run <CMD>", "the command to run inside each submission's folder")
    .option(
      "--jobs <N>",
      "how many games to play at once (default: one for each core)",
      wholeNumber(1, MAX_JOBS),
    )
    .addOption(seedFlag())
    .addOption(startupFlag())
    .option("--results <FILE>", "keep every game in this log")
    .option("--resume", "carry on from what the log already holds")
    .option("--shard <K/N>", "play only the Kth of N shares; needs --seed", parseShard);
  return addReportFlags(command);
}

function parseShard(text: string): Shard {
  const [part, parts] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (part && parts && part <= parts) return { part, parts };
  throw new InvalidArgumentError("Give K/N with K from 1 to N, like 2/3.");
}

/** Plays a tournament, or its share or its remainder, and reports it. */
export async function runTournamentCommand<Settings extends Tournament>(
  texts: readonly string[],
  flags: SharedFlags,
  run: Run,
  command: GameCommand<Settings>,
): Promise<void> {
  const { results, shard = { part: 1, parts: 1 } } = flags;
  if (flags.shard && flags.seed === undefined) {
    throw new InputError("--shard needs --seed, so that the shares fit together.");
  }
  if (flags.resume && results === undefined) throw new InputError("--resume needs --results FILE.");
  const entrants = parseEntrants(texts, {
    checkBot: command.checkBot,
    run: flags.run,
    onSkip: (path) => stderr.line(`Skipping ${printable(path)}, which is not a program.`),
  });
  const writeReports = prepareReports(flags);
  const { ledger, isNew } = openLedger(entrants, flags, command);

  if (!isNew) stderr.line(`Resuming, with ${plural(ledger.games, "game")} already played.`);
  const log = results === undefined ? undefined : new JsonLinesWriter(results, RESULTS_FORMAT);
  const progress = new Progress(stderr, gamesLeft(ledger, shard));
  try {
    if (isNew) log?.append(headerLine(ledger.tournament));
    const examined: Entrant[] = [];
    for (const entrant of entrants) {
      const command = entrant.command &&
        await ledger.game.examine(entrant.command, ledger.tournament, run.signal);
      examined.push({ ...entrant, command });
    }
    await runTournament(ledger, examined, {
      worker: new URL("../../../players/worker.ts", import.meta.url),
      jobs: flags.jobs ?? navigator.hardwareConcurrency,
      shard,
      signal: run.signal,
      onResult(result) {
        log?.append(result);
        progress.step();
      },
    });
    progress.clear();
  } catch (error) {
    progress.clear();
    if (log) stderr.line("The finished games are kept. Add --resume to carry on.");
    throw error;
  } finally {
    log?.close();
  }
  writeReports(ledger);
}

function openLedger(
  entrants: readonly Entrant[],
  flags: SharedFlags,
  { game, define }: GameCommand,
): { ledger: Ledger; isNew: boolean } {
  const path = flags.results !== undefined && sizeOf(flags.results) > 0 ? flags.results : undefined;
  if (path && !flags.resume) {
    throw new InputError(
      `${printable(path)} already exists. Add --resume to carry on, or choose another name.`,
    );
  }
  const earlier = path
    ? mergeResults([path], TOURNAMENT_GAMES, (message) => stderr.line(message))
    : undefined;
  const random = new Random();
  const tournament = define({
    // Too long for an entrant to search, since the built-in fleets follow from it.
    seed: flags.seed ?? earlier?.tournament.seed ??
      random.below(2 ** 26) * 2 ** 26 + random.below(2 ** 26),
    entrants: entrants.map(({ name, source }) => ({ name, source })),
    startupMs: limitMs(flags.startupTimeout),
  });
  if (game.scheduleOf(tournament).games > MAX_GAMES) {
    throw new InputError(`A tournament has at most ${withCommas(MAX_GAMES)} games.`);
  }
  const difference = earlier && differenceBetween(earlier.tournament, tournament);
  if (difference) {
    throw new InputError(
      `${
        printable(path!)
      } is from a different tournament: they differ in ${difference}. Give the ` +
        "same entrants and flags as before, or choose another file.",
    );
  }
  return { ledger: earlier ?? new Ledger(game, tournament), isNew: !earlier };
}
