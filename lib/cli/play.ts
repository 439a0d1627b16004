import type { Command } from "commander";
import { InputError } from "../common/errors.ts";
import { play } from "../battleships/engine/play.ts";
import { examples, gamesFlag } from "./flags.ts";
import { addGameFlags, type GameFlags, opponentFlag, playerFlag } from "./game_flags.ts";
import type { Run } from "./run.ts";
import { runSession } from "./session.ts";

export function addPlay(program: Command, run: Run): void {
  const command = program.command("play")
    .description("play on this machine: you against the AI, unless told otherwise")
    .addOption(playerFlag())
    .addOption(opponentFlag())
    .addOption(gamesFlag());
  addGameFlags(command)
    .addHelpText(
      "after",
      examples("play --player web", "play --player ai --opponent ai:density --games 100"),
    )
    .action((flags: GameFlags) => playLocally(flags, run));
}

export function playLocally(flags: GameFlags, run: Run): Promise<void> {
  if ([flags.player, flags.opponent].every((spec) => spec?.trim().toLowerCase() === "human")) {
    throw new InputError(
      "Two people at one terminal would see each other's ships. Make one of them web, or use " +
        "serve and join.",
    );
  }
  return runSession(
    flags,
    run,
    ({ newPlayer, newOpponent, options }) => play(newPlayer, newOpponent!, options),
  );
}
