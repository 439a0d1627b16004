import { type Command, InvalidArgumentError } from "commander";
import type { Shard } from "../../tournament/schedule.ts";
import { seedFlag } from "../flags.ts";
import { addProgramFlags, jobsFlag, type ProgramFlags } from "../program_flags.ts";
import { addReportFlags, type ReportFlags } from "./report.ts";

/** The flags that both games' tournaments share. */
export interface SharedFlags extends ReportFlags, ProgramFlags {
  readonly seed?: number;
  readonly jobs?: number;
  readonly resume?: boolean;
  readonly shard?: Shard;
}

export function addTournamentFlags(command: Command): Command {
  addProgramFlags(command)
    .argument(
      "<ENTRANT...>",
      "a folder or zip of submissions, [NAME=]exec:CMD, or [NAME=]P for a built-in player",
    )
    .addOption(jobsFlag("how many games to play at once (default: one for each core)"))
    .addOption(seedFlag())
    .option("--results <FILE>", "keep every game in this log")
    .option("--resume", "carry on from what the log already holds, with any late entrants")
    .option("--shard <K/N>", "play only the Kth of N shares; needs --seed", parseShard);
  return addReportFlags(command);
}

function parseShard(text: string): Shard {
  const [part, parts] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (part && parts && part <= parts) return { part, parts };
  throw new InvalidArgumentError("Give K/N with K from 1 to N, like 2/3.");
}
