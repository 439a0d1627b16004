import type { Command } from "commander";
import { openTankBot } from "../../../players/tank/bots.ts";
import { earlyEntrants, MAX_GAMES } from "../../tournament/tournament.ts";
import { BATTLE_TANK } from "../../tank/referee/tournament_game.ts";
import { InputError } from "../../common/errors.ts";
import { Random } from "../../common/random.ts";
import type { Dialect } from "../../tank/rules/message.ts";
import { examples, wholeNumber } from "../flags.ts";
import type { Run } from "../run.ts";
import { lockstepFlag } from "../tank/host.ts";
import { addRuleFlags, type RuleFlags, rulesFrom } from "../tank/rule_flags.ts";
import { dialectFlag } from "../tank/session.ts";
import { runTournamentCommand } from "./run.ts";
import { addTournamentFlags, type SharedFlags } from "./flags.ts";
import { addReport } from "./report.ts";

interface TournamentFlags extends SharedFlags, RuleFlags {
  readonly games: number;
  readonly dialect?: Dialect;
  readonly lockstep?: boolean;
}

export function addTankTournament(tank: Command, run: Run): void {
  const command = tank.command("tournament")
    .description("rank tank players over seeded maps, with seats rotated")
    .option(
      "--games <N>",
      "games in all, rounded up so that everyone has every seat",
      wholeNumber(1, MAX_GAMES),
      20,
    )
    .addOption(dialectFlag())
    .addOption(lockstepFlag());
  addTournamentFlags(addRuleFlags(command))
    .addHelpText(
      "after",
      examples('tank tournament ai ai:greedy "exec:java Tank {host} {port}" --duration 120'),
    )
    .action((entrants: string[], flags: TournamentFlags) => {
      const rules = rulesFrom(flags);
      if (rules.players < 2) throw new InputError("A tournament needs --players of 2 or more.");
      return runTournamentCommand(entrants, flags, run, {
        game: BATTLE_TANK,
        checkBot: (text) => openTankBot(text, new Random()),
        define: (shared) => (
          {
            kind: BATTLE_TANK.kind,
            ...shared,
            maps: Math.ceil(flags.games / earlyEntrants(shared)),
            rules,
            dialect: flags.dialect,
            lockstep: flags.lockstep,
          }
        ),
      });
    });
  addReport(command, "tank tournament");
}
