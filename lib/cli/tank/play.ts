import { type Command, Option } from "commander";
import { examples } from "../flags.ts";
import type { Run } from "../run.ts";
import { addBotFlags, type HostFlags, hostFromFlags } from "./host.ts";
import { addRuleFlags } from "./rule_flags.ts";
import { addTankFlags, runTankSession, TANK_PLAYERS } from "./session.ts";

const GAME_SECONDS = 180;

export function addTankPlay(tank: Command, run: Run): void {
  const command = tank.command("play")
    .description("play against bots at once; bots alone finish without waiting on the clock")
    .addOption(new Option("--player <P>", `who drives: ${TANK_PLAYERS}`).default("human"));
  addTankFlags(addRuleFlags(addBotFlags(command, "every other seat"), GAME_SECONDS))
    .addHelpText("after", examples("tank play", "tank play --player ai --watch"))
    .action((flags: HostFlags) =>
      runTankSession(flags, run, (session) => hostFromFlags(flags, run, session))
    );
}
