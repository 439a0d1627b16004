import { type Command, Option } from "commander";
import { openTankBot } from "../../../players/tank/bots.ts";
import { namesPerson, namesProgram } from "../../../players/spec.ts";
import { InputError } from "../../common/errors.ts";
import { quote } from "../../common/text.ts";
import { withScratchFolder } from "../../programs/scratch.ts";
import { stderr } from "../../terminal/output.ts";
import { hostGames, type HostOptions } from "../../tank/engine/host.ts";
import type { TankServer } from "../../tank/engine/server.ts";
import { MAX_PLAYERS, type Rules } from "../../tank/rules/rules.ts";
import { wholeNumber } from "../flags.ts";
import type { Run } from "../run.ts";
import { type RuleFlags, rulesFrom } from "./rule_flags.ts";
import { runTankSession, type TankFlags, type TankSession } from "./session.ts";

export interface HostFlags extends TankFlags, RuleFlags {
  readonly bots?: number;
  readonly opponent: string;
  readonly lockstep?: boolean;
}

export function lockstepFlag(): Option {
  return new Option("--lockstep", "move on as soon as each program has answered the update");
}

export function describeNonCommand(name: string, text: string): string {
  return `${name} sent ${quote(text)}, which is not a command. The commands are JOIN#, UP#, ` +
    "RIGHT#, DOWN#, LEFT# and SHOOT#.";
}

export function addHostFlags(command: Command, defaultBots: string): Command {
  return command
    .option(
      "--bots <N>",
      `how many bots take a seat (default: ${defaultBots})`,
      wholeNumber(0, MAX_PLAYERS),
    )
    .addOption(new Option("--opponent <P>", "the player that each bot is").default("ai:greedy"))
    .addOption(lockstepFlag());
}

/** Plays the games of `tank play` or, given a way to listen, of `tank serve`. */
export function hostFromFlags(
  flags: HostFlags,
  run: Run,
  listen?: (session: TankSession) => TankServer,
): Promise<void> {
  const { player = "ai", lockstep } = flags;
  if (lockstep && namesPerson(player)) {
    throw new InputError(
      "--lockstep does not wait for a person. Give --player a program or a bot.",
    );
  }
  const rules = rulesFrom(flags);
  if (!namesProgram(player)) {
    return runTankSession(flags, run, (session) => host(rules, flags, run, session, { listen }));
  }
  return withScratchFolder((scratch) =>
    runTankSession({ ...flags, player: undefined }, run, async (session) => {
      const { openTankProgram } = await import("../../../players/tank/program.ts");
      const seatProgram = await openTankProgram(player, {
        scratch,
        signal: run.signal,
        onNonCommand: (name, text) => stderr.line(describeNonCommand(name, text)),
      });
      await host(rules, flags, run, session, { listen, seatProgram });
    })
  );
}

interface Guests extends Pick<HostOptions, "seatProgram"> {
  readonly listen?: (session: TankSession) => TankServer;
}

function host(
  rules: Rules,
  flags: HostFlags,
  run: Run,
  session: TankSession,
  { listen, seatProgram }: Guests,
): Promise<void> {
  const { random, seat } = session;
  return hostGames(rules, {
    random,
    games: flags.games,
    playAgain: session.playAgain,
    lockstep: flags.lockstep,
    seatProgram,
    ownPlayer: seat && { name: flags.player!, newPlayer: seat.newPlayer, ready: seat.ready },
    bots: {
      name: flags.opponent,
      newPlayer: openTankBot(flags.opponent, random.fork("bots")),
      count: flags.bots,
    },
    listen: listen && (() => listen(session)),
    newRecord: session.newRecord,
    onScene: session.isWatched ? session.show : undefined,
    onResult: session.report,
    signal: run.signal,
    onFailure: run.stop,
  });
}
