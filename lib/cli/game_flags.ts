import { type Command, Option } from "commander";
import { type Dialect, LENGTH_FORMS } from "../battleships/rules/wire.ts";
import { secondsValue, seedFlag } from "./flags.ts";
import { addPageFlags } from "./page_flags.ts";
import type { SessionFlags } from "./player_context.ts";

/** The flags of every command that plays Battleships. */
export interface GameFlags extends SessionFlags {
  readonly player: string;
  readonly opponent?: string;
  readonly forever?: boolean;
  readonly fleet?: string;
  readonly then?: string;
  readonly timeout?: number;
  readonly reveal: boolean;
  readonly learning: boolean;
  readonly memory?: string;
  readonly fair?: boolean;
  readonly lengthByte?: Dialect["lengthByte"];
  readonly firstCoordinate?: "0" | "1";
}

const PLAYERS =
  "human, web, ai, ai:random, ai:hunt, ai:density, script:FILE, exec:CMD or a project's folder";

export function playerFlag(): Option {
  return new Option("--player <P>", `who plays: ${PLAYERS}`).default("human");
}

export function opponentFlag(): Option {
  return new Option("--opponent <P>", `the other side: ${PLAYERS}`).default("ai");
}

export function addGameFlags(command: Command): Command {
  command
    .option("--fleet <FILE|random>", "take the ships from a move file, or place them at random")
    .option("--then <AI>", "the AI that takes over when a script runs out of shots")
    .addOption(seedFlag())
    .option("--record <FILE>", "add each game to a record, as it is played")
    .option("--json", "print one JSON object a game, and nothing else, on standard output")
    .option("--trace", "show each frame's bytes and meaning on standard error")
    .option("--timeout <SECONDS>", "the longest wait for each message; 0 for none", secondsValue)
    .option("--no-learning", "the AI remembers nothing between games")
    .addOption(
      new Option("--memory <FILE>", "keep what the AI learns of each opponent, between runs")
        .conflicts("learning"),
    )
    .option("--no-reveal", "do not show or read the winner's fleet at the end")
    .option("--plain", "line-by-line text in place of the full-screen board");
  return addPageFlags(command);
}

export function addNetworkFlags(command: Command): Command {
  return command
    .option("--fair", "prove that neither side moved a ship; both must use it")
    .addOption(
      new Option(
        "--length-byte <FORM>",
        "what the length byte counts, until the peer shows its own",
      )
        .choices(LENGTH_FORMS),
    )
    .addOption(
      new Option("--first-coordinate <N>", "the number of the first row and column on the wire")
        .choices(["0", "1"]),
    );
}
