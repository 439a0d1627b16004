import type { Command } from "commander";
import { addCheck } from "../check/check.ts";
import { CHECKED_TANK } from "../check/games.ts";
import { addGrade } from "../check/grade.ts";
import { examples } from "../flags.ts";
import type { Run } from "../run.ts";
import { addStarter } from "../starter.ts";
import { addTankTournament } from "../tournament/tank.ts";
import { addTankJoin } from "./join.ts";
import { addTankPlay } from "./play.ts";
import { addTankReplay } from "./replay.ts";
import { addTankServe } from "./serve.ts";

export function addTank(program: Command, run: Run): void {
  const tank = program.command("tank")
    .description("Battle Tank, for up to five players")
    .addHelpText("after", examples("tank play", "tank serve --watch"));
  for (const add of [addTankPlay, addTankServe, addTankJoin, addTankReplay]) add(tank, run);
  addStarter(tank, "tank");
  for (const add of [addCheck, addGrade]) add(tank, run, CHECKED_TANK);
  addTankTournament(tank, run);
}
