import { type Command, Option } from "commander";
import { reviewOf } from "../../players/battleships/hint.ts";
import { namesPerson } from "../../players/spec.ts";
import { formatCell } from "../battleships/rules/cell.ts";
import { type Review, reviewedHistory, splitLead } from "../battleships/rules/review.ts";
import { BATTLESHIPS } from "../battleships/referee/tournament_game.ts";
import { BATTLESHIPS_PAGE } from "../battleships/page/app.ts";
import { type Names, namesOf, narrateShot } from "../battleships/rules/narration.ts";
import { parseRecord } from "../battleships/rules/record.ts";
import { type Verdict, verifyGame } from "../battleships/rules/verify.ts";
import type { GameEvent, GameView, Outcome } from "../battleships/rules/view.ts";
import { InputError } from "../common/errors.ts";
import { formatOf } from "../common/json_lines.ts";
import type { RecordedGame } from "../common/record_file.ts";
import type { NumberedGame } from "../common/record_reader.ts";
import { printable } from "../common/text.ts";
import { at, readLines } from "../common/text_file.ts";
import { TANK_RECORD_FORMAT } from "../tank/rules/record.ts";
import { drawEnding, drawReview } from "../battleships/terminal/boards.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { alignedRows } from "../terminal/table.ts";
import { entrantGames } from "./entrant_games.ts";
import { examples, wholeNumber } from "./flags.ts";
import { addGameFlags, type GameFlags, opponentFlag } from "./game_flags.ts";
import { showPage } from "./page_flags.ts";
import { playLocally } from "./play.ts";
import { type Archive, firstFew, loadGames, requireRereadable } from "./records.ts";
import { gameJson } from "./reporter.ts";
import { holdsResults } from "./results_files.ts";
import type { Run } from "./run.ts";

const CUT_SHORT: Outcome = { result: "aborted", error: "The record stops before the game's end." };

const ARCHIVE: Archive<GameEvent> = {
  parseRecord,
  game: BATTLESHIPS,
};

interface ReplayFlags extends Omit<GameFlags, "player"> {
  readonly game?: number;
  readonly entrant?: string;
  readonly web?: boolean;
  readonly review?: boolean;
}

export function addReplay(program: Command, run: Run): void {
  const command = program.command("replay")
    .description("play a move file against an opponent, or show and verify a record")
    .argument("<FILE>", "a move file, a record, or a tournament's results")
    .addOption(opponentFlag())
    .option("--game <N>", "show only this game of a record", wholeNumber(1))
    .option("--entrant <NAME>", "show and list one entrant's games in a tournament's results")
    .option("--review", "give each recorded shot's chance beside the best, and the share of luck")
    .addOption(new Option("--web", "show a record in the browser").conflicts("json"));
  addGameFlags(command)
    .addHelpText(
      "after",
      examples(
        "replay moves.txt --opponent ai:hunt --seed 7",
        "replay games.jsonl --game 2",
        "replay results.jsonl --entrant ai:hunt",
      ),
    )
    .action(async (path: string, flags: ReplayFlags) => {
      requireRereadable(path);
      const [firstLine] = readLines(path);
      if (!firstLine) throw new InputError(`${printable(path)} is empty.`);
      const format = formatOf(readLines(path));
      if (format === TANK_RECORD_FORMAT.format) {
        throw new InputError("That is Battle Tank: use tank replay.");
      }
      if (flags.entrant !== undefined) {
        if (holdsResults(format)) return showEntrant(path, flags.entrant, flags, run);
        throw new InputError(
          `--entrant needs a tournament's results, and ${printable(path)} is not that.`,
        );
      }
      if (format !== undefined) {
        const games = loadGames(path, ARCHIVE, flags.game);
        if (flags.web) return showInBrowser(games, flags, run);
        for (const game of games) showRecorded(path, game, flags, run);
        return;
      }
      if (flags.web || flags.review) {
        throw new InputError(
          `${
            flags.web ? "--web" : "--review"
          } shows a record, not a move file. Make one first with --record.`,
        );
      }
      await playLocally({ ...flags, player: `script:${path}` }, run);
    });
}

function showEntrant(
  path: string,
  name: string,
  flags: ReplayFlags,
  run: Run,
): Promise<void> | void {
  const games = entrantGames(path, name, flags.game);
  if (flags.web) return showInBrowser(games, flags, run);
  const rows: string[][] = [];
  for (const [number, game] of games) {
    showRecorded(path, [number, game], flags, run, { game: number, opponent: game.opponent });
    rows.push([String(number), printable(game.opponent), game.ending]);
  }
  if (flags.json || flags.game !== undefined) return;
  // Games are logged as they end, which is not the order of their numbers.
  rows.sort(([a], [b]) => Number(a) - Number(b));
  // The list comes last, where it does not scroll away.
  const table = [["Game", "Opponent", "Result"], ...rows];
  for (const line of alignedRows(table, (column) => column === 0)) stdout.line(line);
  stdout.line("\nAdd --game and a number to see only that game.");
}

function showInBrowser(
  all: Iterable<NumberedGame<GameEvent>>,
  flags: ReplayFlags,
  run: Run,
): Promise<void> {
  const chosen = firstFew(all, ([, { events }]) => events.length);
  const games = chosen.sort(([a], [b]) => a - b).map(([number, game]) => {
    const { events, view, problem } = verifyGame(game);
    return {
      title: titleOf(number, game),
      names: namesIn(game),
      events,
      review: reviewOf({ ...view, phase: "over" }),
      problem: problem?.message,
    };
  });
  return showPage(BATTLESHIPS_PAGE, { page: "replay", games }, flags, run);
}

function showRecorded(
  path: string,
  [number, game]: NumberedGame<GameEvent>,
  flags: ReplayFlags,
  run: Run,
  extraJson: object = {},
): void {
  const verdict = verifyGame(game);
  const { view, problem } = verdict;
  const review = flags.review ? reviewOf({ ...view, phase: "over" }) : undefined;
  if (flags.json) {
    const outcome = problem ? { ...CUT_SHORT, error: problem.message } : view.outcome ?? CUT_SHORT;
    stdout.line(JSON.stringify({
      ...extraJson,
      ...gameJson(view, outcome),
      verified: !problem,
      review: review && reviewJson(view, review),
    }));
  } else {
    showGame(number, game, verdict, review);
  }
  if (!problem) return;
  stderr.line(
    `${at(path, problem.line)} Game ${number} fails verification. ${problem.message}`,
  );
  run.exitStatus = 1;
}

function showGame(
  number: number,
  game: RecordedGame<GameEvent>,
  { events, view, problem }: Verdict,
  review: Review | undefined,
): void {
  const names = namesIn(game);
  stdout.line(titleOf(number, game));
  if (review) stdout.line(drawReview(view, review, ["you", "opponent"], names));
  for (const event of review ? [] : events) {
    if (event.type === "shot") stdout.line(narrateShot(event.by, event.answer, names));
  }
  if (problem) return;
  const outcome = view.outcome ?? CUT_SHORT;
  stdout.line(`\n${drawEnding({ ...view, phase: "over", outcome }, stdout.size.columns, names)}`);
  if (outcome.error !== undefined) stdout.line(printable(outcome.error));
  stdout.line("Verified: every recorded move follows the rules.\n");
}

function reviewJson(view: GameView, review: Review): object {
  const shots = reviewedHistory(view, review).map(({ by, answer, verdict }) => (
    { by, cell: formatCell(answer.cell), ...verdict, best: formatCell(verdict!.best) }
  ));
  return { ...splitLead(view, review), shots };
}

function titleOf(number: number, { player, entrants }: RecordedGame<GameEvent>): string {
  return `Game ${number}${entrants ? ":" : ", as seen by"} ${printable(player)}`;
}

/** Only a person's own game is told with "you" and "they". */
function namesIn({ player, entrants }: RecordedGame<GameEvent>): Names | undefined {
  if (!entrants && namesPerson(player)) return undefined;
  const [you = "", opponent = "Opponent"] = (entrants ?? [player]).map((name) => printable(name));
  return namesOf(you, opponent);
}
