import { type Command, Option } from "commander";
import { openBot } from "../../../players/battleships/bots.ts";
import { MAX_GAMES } from "../../tournament/tournament.ts";
import { BATTLESHIPS } from "../../battleships/referee/tournament_game.ts";
import { InputError } from "../../common/errors.ts";
import { Random } from "../../common/random.ts";
import { examples, limitMs, secondsValue, wholeNumber } from "../flags.ts";
import type { Run } from "../run.ts";
import { runTournamentCommand } from "./run.ts";
import { addTournamentFlags, type SharedFlags } from "./flags.ts";
import { addReport } from "./report.ts";

const GAMES = 20;
const SPRT_GAMES = 10_000;

interface TournamentFlags extends SharedFlags {
  readonly games?: number;
  readonly matchSize: number;
  readonly gauntlet?: boolean;
  readonly fair?: boolean;
  readonly sprt?: boolean;
  readonly sprtElo: number;
  readonly timeout: number;
}

export function addTournament(program: Command, run: Run): void {
  const command = program.command("tournament")
    .description("rank built-in players and anyone's programs, with a referee between them")
    .option(
      "--games <N>",
      `games for each pair (default: ${GAMES}; with --sprt, up to ${SPRT_GAMES})`,
      wholeNumber(1, MAX_GAMES),
    )
    .option(
      "--match-size <N>",
      "games in a row before players start afresh",
      wholeNumber(1, MAX_GAMES),
      100,
    )
    .option("--fair", "every program must commit to its fleet, so that no ship can move")
    .option("--gauntlet", "only the first entrant plays each of the others")
    .addOption(
      new Option("--sprt", "stop two entrants as soon as the answer is clear").conflicts("shard"),
    )
    .option(
      "--sprt-elo <N>",
      "the smallest difference that --sprt must find",
      wholeNumber(1, 1000),
      50,
    )
    .option("--timeout <SECONDS>", "a program's limit for each move; 0 for none", secondsValue, 2);
  addTournamentFlags(command)
    .addHelpText(
      "after",
      examples(
        "tournament moodle.zip ai:hunt --results class.jsonl --html class.html",
        'tournament "mine=exec:python3 bot.py {host} {port}" ai:density --sprt',
      ),
    )
    .action((entrants: string[], flags: TournamentFlags) =>
      runTournamentCommand(entrants, flags, run, {
        game: BATTLESHIPS,
        checkBot: (text) => openBot(text, { random: new Random() }),
        define(shared) {
          if (flags.sprt && shared.entrants.length !== 2) {
            throw new InputError("--sprt compares exactly two entrants.");
          }
          return {
            kind: BATTLESHIPS.kind,
            ...shared,
            games: flags.games ?? (flags.sprt ? SPRT_GAMES : GAMES),
            matchSize: flags.matchSize,
            gauntlet: flags.gauntlet ?? false,
            sprtElo: flags.sprt ? flags.sprtElo : undefined,
            moveMs: limitMs(flags.timeout),
            fair: flags.fair,
          };
        },
      })
    );
  addReport(command, "tournament");
}
