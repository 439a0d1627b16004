import { type Command, Option } from "commander";
import { openTankBot } from "../../../players/tank/registry.ts";
import { hostGames } from "../../tank/engine/host.ts";
import type { TankServer } from "../../tank/engine/server.ts";
import { MAX_PLAYERS } from "../../tank/rules/rules.ts";
import { wholeNumber } from "../flags.ts";
import type { Run } from "../run.ts";
import { type RuleFlags, rulesFrom } from "./rule_flags.ts";
import type { TankFlags, TankSession } from "./session.ts";

export interface HostFlags extends TankFlags, RuleFlags {
  readonly bots?: number;
  readonly opponent: string;
}

export function addBotFlags(command: Command, defaultBots: string): Command {
  return command
    .option(
      "--bots <N>",
      `how many bots take a seat (default: ${defaultBots})`,
      wholeNumber(0, MAX_PLAYERS),
    )
    .addOption(new Option("--opponent <P>", "the player that each bot is").default("ai:greedy"));
}

/** Plays the games of `tank play` or, given a way to listen, of `tank serve`. */
export function hostFromFlags(
  flags: HostFlags,
  run: Run,
  session: TankSession,
  listen?: () => TankServer,
): Promise<void> {
  const { random, seat } = session;
  return hostGames(rulesFrom(flags), {
    random,
    games: flags.games,
    ownPlayer: seat && { name: flags.player!, newPlayer: seat.newPlayer, ready: seat.ready },
    bots: {
      name: flags.opponent,
      newPlayer: openTankBot(flags.opponent, random.fork("bots")),
      count: flags.bots,
    },
    listen,
    newRecord: session.newRecord,
    onScene: session.isWatched ? session.show : undefined,
    onResult: session.report,
    signal: run.signal,
    onFailure: run.stop,
  });
}
