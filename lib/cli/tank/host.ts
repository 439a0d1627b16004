import { type Command, Option } from "commander";
import { openTankBot } from "../../../players/tank/registry.ts";
import { InputError } from "../../common/errors.ts";
import { plural } from "../../common/text.ts";
import { abortable, periodicYield, sleep } from "../../common/wait.ts";
import { TankGame } from "../../tank/engine/game.ts";
import type { TankServer } from "../../tank/engine/server.ts";
import { MAX_PLAYERS } from "../../tank/rules/rules.ts";
import { generateSetup } from "../../tank/rules/setup.ts";
import { wholeNumber } from "../flags.ts";
import type { Run } from "../run.ts";
import { type RuleFlags, rulesFrom } from "./rule_flags.ts";
import type { TankFlags, TankSession } from "./session.ts";

/** The pause after a game: late commands hear that it has finished, and people see who won. */
const INTERVAL_MS = 1500;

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
export async function hostGames(
  flags: HostFlags,
  run: Run,
  session: TankSession,
  listen?: () => TankServer,
): Promise<void> {
  const { random, seat } = session;
  const rules = rulesFrom(flags);
  const freeSeats = rules.players - Number(seat !== undefined);
  const botCount = flags.bots ?? (listen ? 0 : freeSeats);
  if (botCount > freeSeats) {
    throw new InputError(`There is room for ${plural(freeSeats, "bot")}, not ${botCount}.`);
  }
  const newBot = openTankBot(flags.opponent, random.fork("bots"));
  const yieldToEvents = periodicYield(run.signal);
  if (!listen && seat?.ready) await abortable(seat.ready, run.signal);
  const server = listen?.();
  try {
    for (let number = 1; number <= (flags.games ?? 1); number++) {
      const game = new TankGame(generateSetup(rules, random.fork(`map ${number}`)), {
        random: random.fork(`turns ${number}`),
        bots: Array.from({ length: botCount }, () => ({ name: flags.opponent, player: newBot() })),
        onEvent: session.newRecord(),
      });
      const host = seat && game.seat({ name: flags.player!, player: seat.newPlayer() });
      const isLive = server !== undefined || session.isWatched;
      server?.open(game, run.stop);
      if (!server) game.state.startNow();
      const show = session.isWatched ? () => session.show(game.state.scene(host)) : undefined;
      if (isLive) await game.run(run.signal, show);
      else game.simulate();
      session.report(game.state.scene(host));
      await (isLive
        ? Promise.all([server?.flush(), sleep(INTERVAL_MS, run.signal)])
        : yieldToEvents());
    }
  } finally {
    server?.close();
  }
}
