import { Command, CommanderError } from "commander";
import { Failure, messageOf } from "../common/errors.ts";
import { printable } from "../common/text.ts";
import { FULL_DISK, isFullDiskError } from "../programs/full_disk.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { explain } from "./advice.ts";
import { addCheck } from "./check/check.ts";
import { CHECKED_BATTLESHIPS } from "./check/games.ts";
import { addGrade } from "./check/grade.ts";
import { addCompletions } from "./completions.ts";
import { examples } from "./flags.ts";
import { addJoin } from "./join.ts";
import { addLobby } from "./lobby.ts";
import { addPlay } from "./play.ts";
import { addRate } from "./rate.ts";
import { addReplay } from "./replay.ts";
import { newRun, type Run } from "./run.ts";
import { addServe } from "./serve.ts";
import { addStarter } from "./starter.ts";
import { addTank } from "./tank/main.ts";
import { addTournament } from "./tournament/battleships.ts";

/** Runs the command line, and gives the exit status. */
export async function main(args: readonly string[], version: string): Promise<number> {
  const run = newRun();
  const program = buildProgram(run, version);
  try {
    if (args.length === 0) {
      if (!Deno.stdin.isTerminal() || !stdout.isTerminal) program.help();
      args = await (await import("./menu.ts")).chooseCommand();
    }
    await program.parseAsync(args, { from: "user" });
    return run.exitStatus;
  } catch (error) {
    return report(error, run);
  }
}

export function buildProgram(run: Run, version: string): Command {
  const program = new Command("battleships")
    .description("Battleships and Battle Tank over the network, for people, scripts and bots.")
    .version(version)
    .exitOverride()
    .hook("preAction", (_, command) => {
      run.command = command;
    })
    .showHelpAfterError("Add --help to see what this command takes.")
    .configureOutput({
      writeOut: (text) => stdout.write(text),
      writeErr: (text) => stderr.write(text),
      outputError: (text, write) => write(text.split("\n").map(printable).join("\n")),
    })
    .addHelpText("after", examples("play", "serve", "join 192.168.1.20"));
  for (const add of [addPlay, addServe, addJoin, addLobby, addReplay]) add(program, run);
  addStarter(program, "battleships");
  for (const add of [addCheck, addGrade]) add(program, run, CHECKED_BATTLESHIPS);
  for (const add of [addRate, addTournament, addTank]) add(program, run);
  addCompletions(program);
  return program;
}

function report(error: unknown, run: Run): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof Failure) {
    stderr.line(explain(error, run));
    return error.exitStatus;
  }
  if (isFullDiskError(error)) {
    stderr.line(FULL_DISK);
    return 1;
  }
  stderr.line(`Something went wrong inside battleships: ${printable(messageOf(error))}`);
  stderr.line(
    Deno.env.get("BATTLESHIPS_DEBUG") && error instanceof Error
      ? error.stack
      : "This is a bug. To see where, run it again with BATTLESHIPS_DEBUG=1.",
  );
  return 1;
}
