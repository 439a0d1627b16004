import { type Command, Option } from "commander";
import { examples } from "../flags.ts";
import type { Run } from "../run.ts";
import { addHostFlags, type HostFlags, hostFromFlags } from "./host.ts";
import { addRuleFlags } from "./rule_flags.ts";
import { addTankFlags, HOSTED_PLAYERS } from "./session.ts";

const GAME_SECONDS = 180;

export function addTankPlay(tank: Command, run: Run): void {
  const command = tank.command("play")
    .description("play against bots at once; bots alone finish without waiting on the clock")
    .argument("[BOT]", "your own program: exec:CMD, or a project's folder")
    .addOption(new Option("--player <P>", `who drives: ${HOSTED_PLAYERS}`).default("human"));
  addTankFlags(addRuleFlags(addHostFlags(command, "every other seat"), GAME_SECONDS))
    .addHelpText(
      "after",
      examples("tank play", "tank play my-tank --watch", "tank play my-tank --lockstep --games 10"),
    )
    .action((bot: string | undefined, flags: HostFlags) =>
      hostFromFlags({ ...flags, player: bot ?? flags.player }, run)
    );
}
