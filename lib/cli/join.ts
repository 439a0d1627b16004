import type { Command } from "commander";
import { printable } from "../common/text.ts";
import { join } from "../battleships/engine/join.ts";
import { examples, gamesFlag, waitFlag } from "./flags.ts";
import { addGameFlags, addNetworkFlags, type GameFlags, playerFlag } from "./game_flags.ts";
import type { Run } from "./run.ts";
import { runSession } from "./session.ts";

export function addJoin(program: Command, run: Run): void {
  const command = program.command("join")
    .description("join a game that someone is hosting")
    .argument("<HOST[:PORT]>", "the address that the host printed; the port is 3333 if left out")
    .addOption(playerFlag())
    .addOption(gamesFlag())
    .addOption(waitFlag());
  addNetworkFlags(addGameFlags(command))
    .addHelpText("after", examples("join 192.168.1.20", "join localhost --player ai --wait 30"))
    .action((address: string, flags: GameFlags & { wait: number }) =>
      runSession(flags, run, ({ newPlayer, options, inform }) =>
        join(address, newPlayer, {
          ...options,
          waitMs: flags.wait * 1000,
          onRetry: () => inform(`Waiting for a server at ${printable(address)}.`),
          onConnect: () => inform(`Connected to ${printable(address)}.`),
        }))
    );
}
