import { InputError } from "../../common/errors.ts";
import { Log } from "../../common/log.ts";
import { Random } from "../../common/random.ts";
import { plural, printable } from "../../common/text.ts";
import { sizeOf } from "../../common/text_file.ts";
import { withScratchFolder } from "../../programs/scratch.ts";
import { stderr } from "../../terminal/output.ts";
import { Progress } from "../../terminal/progress.ts";
import { type Applicant, readApplicants } from "../../tournament/applicants.ts";
import { type Entrant, prepareEntrants } from "../../tournament/entrants.ts";
import { fieldOf, headerFor, matchUp } from "../../tournament/field.ts";
import type { TournamentGame } from "../../tournament/game.ts";
import { Ledger } from "../../tournament/ledger.ts";
import { mergeResults } from "../../tournament/merge.ts";
import { headerLine, parseResults, RESULTS_FORMAT } from "../../tournament/results.ts";
import { gamesLeft, runTournament } from "../../tournament/run.ts";
import {
  differenceBetween,
  type SharedSettings,
  type Tournament,
} from "../../tournament/tournament.ts";
import { programOptions } from "../program_flags.ts";
import type { Run } from "../run.ts";
import { adviseOn, announce } from "./field.ts";
import type { SharedFlags } from "./flags.ts";
import { TOURNAMENT_GAMES } from "./games.ts";
import { chooseJobs } from "./jobs.ts";
import { prepareReports } from "./report.ts";

/** What one game's command adds. */
export interface GameCommand<Settings extends Tournament> {
  readonly game: TournamentGame<Settings>;
  readonly checkBot: (text: string) => void;
  /** Adds the game's own settings to the shared ones. */
  readonly define: (shared: SharedSettings) => NoInfer<Settings>;
}

/** Plays a tournament, or its share or its remainder, and reports it. */
export async function runTournamentCommand<Settings extends Tournament>(
  texts: readonly string[],
  flags: SharedFlags,
  run: Run,
  command: GameCommand<Settings>,
): Promise<void> {
  const log = flags.results === undefined
    ? undefined
    : await Log.open(flags.results, RESULTS_FORMAT, { warn: (message) => stderr.line(message) });
  await playAndReport(texts, flags, run, command, log).finally(() => log?.close());
}

async function playAndReport<Settings extends Tournament>(
  texts: readonly string[],
  flags: SharedFlags,
  run: Run,
  { game, checkBot, define }: GameCommand<Settings>,
  log: Log | undefined,
): Promise<void> {
  checkFlags(flags);
  const writeReports = prepareReports(flags);
  const hidden = [...texts, flags.results, flags.csv, flags.html]
    .filter((path) => typeof path === "string");
  const options = { ...await programOptions(flags, run), hidden };
  await withScratchFolder(async (scratch) => {
    const onSkip = (name: string): void =>
      stderr.line(`Skipping ${printable(name)}, which is not a submission.`);
    const applicants = await readApplicants(texts, {
      ...options,
      checkBot,
      scratch,
      onSkip,
      onWarning: (sentence) => stderr.line(sentence),
    });
    const earlier = log && mergeResults([log.name], () => parseResults(log, TOURNAMENT_GAMES));
    const logged = earlier?.header.tournament;
    const seed = flags.seed ?? logged?.seed ?? secretSeed();
    const settingsFor = (entrants: readonly Applicant[]): Settings =>
      define({
        seed,
        startupMs: options.startupMs,
        entrants: logged?.entrants ?? [...entrants],
        firstLate: logged?.firstLate,
      });
    const draft = settingsFor(applicants);
    if (logged) checkSame(flags.results!, logged, draft, applicants);
    const programs = applicants.filter(({ command, submission }) => command || submission).length;
    const jobs = chooseJobs(flags.jobs, Math.min(programs, game.scheduleOf(draft).seats));

    const prepared = await prepareEntrants(applicants, {
      ...options,
      usualPort: game.usualPort,
      roles: game.roles,
      rehearser: game.rehearser,
      onReady: announce,
      jobs: Math.min(jobs, navigator.hardwareConcurrency),
      withDialect: (launch, machine) => game.withDialect(launch, machine, draft, options),
    });
    adviseOn(prepared);
    const field = fieldOf(prepared, logged?.entrants);
    game.checkField?.(field.entrants);
    const header = headerFor(game, settingsFor(field.entrants), field, logged);
    const isLogged = earlier !== undefined &&
      JSON.stringify(earlier.header.unplayable) === JSON.stringify(header.unplayable) &&
      logged?.entrants.length === field.entrants.length;
    const ledger = earlier ?? new Ledger(header);
    ledger.extend(header);
    if (earlier) stderr.line(`Resuming, with ${plural(ledger.games, "game")} already played.`);
    await playAndLog(ledger, field.entrants, { ...flags, jobs, log, isLogged }, run);
    writeReports(ledger);
  });
}

function checkFlags({ shard, seed, resume, results }: SharedFlags): void {
  if (shard && seed === undefined) {
    throw new InputError("--shard needs --seed, so that the shares fit together.");
  }
  if (resume && results === undefined) throw new InputError("--resume needs --results FILE.");
  if (!resume && results !== undefined && sizeOf(results) > 0) {
    throw new InputError(
      `${printable(results)} already exists. Add --resume to carry on, or choose another name.`,
    );
  }
}

/** The built-in players' fleets follow from the seed, so it is too long for an entrant to guess. */
function secretSeed(): number {
  const random = new Random();
  return random.below(2 ** 26) * 2 ** 26 + random.below(2 ** 26);
}

function checkSame(
  path: string,
  logged: Tournament,
  now: Tournament,
  applicants: readonly Applicant[],
): void {
  const mayGrow = logged.sprtElo === undefined || applicants.length === logged.entrants.length;
  const difference = mayGrow && matchUp(logged.entrants, applicants)
    ? differenceBetween(logged, now)
    : "entrants";
  if (!difference) return;
  throw new InputError(
    `${printable(path)} is from a different tournament: they differ in ${difference}. Give the ` +
      "same entrants and flags as before, or choose another file.",
  );
}

/** `isLogged`: whether the log already has this field of entrants. */
async function playAndLog(
  ledger: Ledger,
  entrants: readonly Entrant[],
  { log, jobs, isLogged, shard = { part: 1, parts: 1 } }: SharedFlags & {
    jobs: number;
    log: Log | undefined;
    isLogged: boolean;
  },
  { signal }: Run,
): Promise<void> {
  const left = gamesLeft(ledger, shard);
  const progress = new Progress(stderr, left, "games");
  try {
    if (left > 0 || !isLogged) log?.append(headerLine(ledger.header));
    await runTournament(ledger, entrants, {
      worker: new URL("../../../players/worker.ts", import.meta.url),
      jobs,
      shard,
      signal,
      onResult(result) {
        log?.append(result);
        progress.step();
      },
      onOverload: () =>
        progress.say(
          "A program ran out of time while the machine was busy. Such games are played again " +
            `alone, at the end. A lower --jobs than ${jobs} would avoid that.`,
        ),
    });
    progress.clear();
  } catch (error) {
    progress.clear();
    if (log) stderr.line("The finished games are kept. Add --resume to carry on.");
    throw error;
  }
}
