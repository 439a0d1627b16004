import type { Command } from "commander";
import { openBot } from "../../players/battleships/bots.ts";
import type { RatedEntrant, RateOptions, Trials } from "../../players/battleships/coach/rate.ts";
import { builtInContender } from "../battleships/referee/contender.ts";
import { withDialect } from "../battleships/referee/dialect.ts";
import { programContender } from "../battleships/referee/program_contender.ts";
import { BATTLESHIPS } from "../battleships/referee/tournament_game.ts";
import { InputError } from "../common/errors.ts";
import { Random } from "../common/random.ts";
import { prepareReport } from "../common/report_file.ts";
import { printable } from "../common/text.ts";
import { withUsualPort } from "../programs/ports.ts";
import { withScratchFolder } from "../programs/scratch.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { Progress } from "../terminal/progress.ts";
import { readApplicants } from "../tournament/applicants.ts";
import { type Entrant, needsUsualPort, prepareEntrants } from "../tournament/entrants.ts";
import { examples, limitMs, secondsValue, seedFlag, wholeNumber } from "./flags.ts";
import { addProgramFlags, type ProgramFlags, programOptions } from "./program_flags.ts";
import type { Run } from "./run.ts";
import { announce } from "./tournament/field.ts";

const REFERENCES = ["ai", "ai:density", "ai:hunt"];
const MAX_GAMES = 10_000;

interface RateFlags extends ProgramFlags {
  readonly games: number;
  readonly seed?: number;
  readonly timeout: number;
  readonly html?: string;
  readonly json?: boolean;
}

export function addRate(program: Command, run: Run): void {
  const command = program.command("rate")
    .description("measure how well a bot shoots and hides, and say what its faults cost")
    .argument("<ENTRANT>", "a project's folder or file, exec:CMD, or a built-in player")
    .argument("[OTHER]", "a second one, to compare on the same layouts")
    .option("--games <N>", "games for each figure", wholeNumber(1, MAX_GAMES), 100)
    .addOption(seedFlag())
    .option("--timeout <SECONDS>", "a program's limit for each move; 0 for none", secondsValue, 2)
    .option("--html <FILE>", "also write a page, with heat maps and curves")
    .option("--json", "print the rating as one JSON object");
  addProgramFlags(command)
    .addHelpText("after", examples("rate my-bot --html rating.html", "rate new-bot old-bot"))
    .action((first: string, second: string | undefined, flags: RateFlags) =>
      withScratchFolder((scratch) => rate(second ? [first, second] : [first], scratch, flags, run))
    );
}

async function rate(texts: string[], scratch: string, flags: RateFlags, run: Run): Promise<void> {
  const { MATCHES, runTrials } = await import("../../players/battleships/coach/rate.ts");
  const { ratingOf, ratingText } = await import("../../players/battleships/coach/rating.ts");
  const writePage = flags.html === undefined ? undefined : prepareReport(flags.html);
  const limits = {
    ...await programOptions(flags, run),
    hidden: texts,
    moveMs: limitMs(flags.timeout),
  };
  const checkBot = (text: string): void => void openBot(text, { random: new Random() });
  const reading = { ...limits, checkBot, scratch, isEachOne: true, onSkip: (): void => {} };
  const applicants = await readApplicants(texts, reading);
  const entrants = await prepareEntrants(applicants, {
    ...limits,
    usualPort: BATTLESHIPS.usualPort,
    roles: BATTLESHIPS.roles,
    rehearser: BATTLESHIPS.rehearser,
    jobs: 1,
    onReady: announce,
    withDialect: (launch, machine) => withDialect(launch, machine, limits, limits),
  });
  for (const { name, problem } of entrants.filter(({ problem }) => problem)) {
    const lines = [`${name} cannot be rated.`, ...problem!.output.map((line) => `  ${line}`)];
    throw new InputError(lines.map(printable).join("\n"));
  }

  const subjectOf = ({ name, source, program }: Entrant): RatedEntrant => ({
    name,
    open: async (random) =>
      program
        ? await programContender(program, { ...limits, sharesPort: false })
        : builtInContender(openBot(source, { random }), {}),
  });
  const matches = MATCHES.shooting * (entrants.length + REFERENCES.length) +
    MATCHES.hiding * entrants.length;
  const progress = new Progress(stderr, matches * flags.games, "games");
  const seed = flags.seed ?? new Random().below(1_000_000);
  const options: RateOptions = {
    ...flags,
    seed,
    signal: run.signal,
    onGame: () => progress.step(),
  };
  const trials: Trials[] = [];
  try {
    for (const entrant of [...entrants, ...REFERENCES.map((name) => ({ name, source: name }))]) {
      const use = needsUsualPort(entrant as Entrant) ? "exclusive" : "none";
      const hides = trials.length < entrants.length;
      const play = (): Promise<Trials> => runTrials(subjectOf(entrant), { ...options, hides });
      trials.push(await withUsualPort(BATTLESHIPS.usualPort, { use, signal: run.signal }, play));
    }
  } finally {
    progress.clear();
  }

  const references = trials.splice(entrants.length);
  const rating = ratingOf(trials, references, options);
  stdout.line(flags.json ? JSON.stringify(rating) : ratingText(rating));
  if (!writePage) return;
  const { ratingPage } = await import("../../players/battleships/coach/rating_page.tsx");
  writePage(ratingPage(rating, trials, references));
}
