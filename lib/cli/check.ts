import { type Command, Option } from "commander";
import { join as shellJoin } from "shlex";
import { chooseTarget } from "../../players/battleships/ai/shooting.ts";
import { stockPrior } from "../../players/battleships/ai/stock_styles.ts";
import { DEFAULT_PORT } from "../battleships/rules/wire.ts";
import { CASE_IDS, type CaseId, CASES } from "../battleships/check/cases.ts";
import { check } from "../battleships/check/check.ts";
import { jsonReport, junitReport, listCases, textReport } from "../check/report.ts";
import {
  launchedSubject,
  runningClient,
  runningServer,
  type Subject,
} from "../battleships/check/subject.ts";
import type { CheckResult, JudgedCase } from "../check/result.ts";
import { parseAddress } from "../net/address.ts";
import { InputError } from "../common/errors.ts";
import { Random } from "../common/random.ts";
import { prepareReport } from "../common/report_file.ts";
import { listen, reachableAt } from "../net/sockets.ts";
import { printable, quote } from "../common/text.ts";
import { parseCommandLine } from "../programs/command_line.ts";
import { NoShow } from "../programs/evidence.ts";
import { hasFixedPort, withUsualPort } from "../programs/ports.ts";
import { launchAsGiven, prepareCommand } from "../programs/prepare.ts";
import { withMachine } from "../programs/site.ts";
import { addProgramFlags, type ProgramFlags, programOptions } from "./program_flags.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { explain } from "./advice.ts";
import { examples, hostFlag, limitMs, secondsValue, seedFlag, wholeNumber } from "./flags.ts";
import { invitation } from "./invitation.ts";
import type { Run } from "./run.ts";
import { tracerFor } from "./seat_context.ts";

const MODES = ["client", "server", "connect", "listen"] as const;

const NOTE_ADVICE: Record<string, string> = {
  "framing.length-form": "To host it, use serve --length-byte frame.",
  "framing.first-coordinate": "To play it, use serve or join with --first-coordinate 1.",
};

interface CheckFlags extends ProgramFlags {
  readonly client?: string;
  readonly server?: string;
  readonly connect?: string;
  readonly listen?: number;
  readonly host?: string;
  readonly list?: boolean;
  readonly only?: readonly string[];
  readonly seed?: number;
  readonly timeout: number;
  readonly json?: boolean;
  readonly junit?: string;
  readonly trace?: boolean;
}

export function addCheck(program: Command, run: Run): void {
  addProgramFlags(program.command("check"))
    .description("test another implementation of the Battleships protocol, and say what is wrong")
    .option("--client <CMD>", "start this client for each game; {host} and {port} are filled in")
    .option("--server <CMD>", "start this server for each game; without {port} it is 3333")
    .option("--connect <HOST[:PORT]>", "test a server that you start yourself")
    .option("--listen <PORT>", "test a client that you start yourself", wholeNumber(0, 65535))
    .addOption(hostFlag())
    .option("--list", "list the cases")
    .option(
      "--only <ID>",
      "run only this case or group; may be repeated",
      (id, ids: string[] = []) => [...ids, ...id.split(",")],
    )
    .addOption(seedFlag())
    .addOption(
      new Option("--timeout <SECONDS>", "the longest wait for each message; 0 for none").argParser(
        secondsValue,
      ).default(3),
    )
    .option("--json", "print the report as one JSON object")
    .option("--junit <FILE>", "also write the report as JUnit XML")
    .option("--trace", "show each frame's bytes and meaning on standard error")
    .addHelpText(
      "after",
      examples(
        'check --client "java Client {host} {port}"',
        "check --connect localhost --only framing",
      ),
    )
    .action(async (flags: CheckFlags) => {
      const cases = chosenCases(flags.only);
      if (flags.list) {
        return stdout.line(
          flags.json ? JSON.stringify(cases) : listCases(cases.map((id) => ({ id, ...CASES[id] }))),
        );
      }
      const writeJunit = flags.junit === undefined ? undefined : prepareReport(flags.junit);
      const checked = await withSubject(flags, run, (subject) =>
        check(subject, {
          cases,
          seed: flags.seed ?? new Random().below(1_000_000),
          aim: (chart, random) => chooseTarget(chart, stockPrior(), random),
          timeoutMs: limitMs(flags.timeout),
          signal: run.signal,
          trace: tracerFor(flags),
        }));
      const result = { ...checked, cases: checked.cases.map(withFlagAdvice) };
      const rerun = (id: string): string => rerunCommand(flags, id, result.seed);
      if (flags.json) stdout.line(JSON.stringify(jsonReport(result, rerun)));
      else if (result.games > 0) stdout.line(textReport(result, rerun));
      writeJunit?.(junitReport(result, rerun));
      run.exitStatus = conclude(result);
    });
}

function withFlagAdvice(judged: JudgedCase): JudgedCase {
  const advice = judged.verdict === "note" && NOTE_ADVICE[judged.id];
  return advice ? { ...judged, detail: `${judged.detail} ${advice}` } : judged;
}

function chosenCases(only: readonly string[] | undefined): CaseId[] {
  const matches = (id: CaseId, name: string): boolean => id === name || id.startsWith(`${name}.`);
  const unknown = only?.find((name) => !CASE_IDS.some((id) => matches(id, name)));
  if (unknown !== undefined) {
    throw new InputError(`No case matches ${quote(unknown)}. See check --list.`);
  }
  return CASE_IDS.filter((id) => only?.some((name) => matches(id, name)) ?? true);
}

async function withSubject<T>(
  flags: CheckFlags,
  run: Run,
  work: (subject: Subject) => Promise<T>,
): Promise<T> {
  if (MODES.filter((mode) => flags[mode] !== undefined).length !== 1) {
    throw new InputError(
      "Give exactly one of --client CMD, --server CMD, --connect HOST and --listen PORT.",
    );
  }
  const role = flags.client === undefined ? "server" : "client";
  const text = flags[role];
  if (text === undefined) return work(runningSubject(flags, run));
  const command = parseCommandLine(text);
  const options = {
    ...await programOptions(flags, run),
    usualPort: DEFAULT_PORT,
    roles: [role] as const,
  };
  const { site, launches: [launch = launchAsGiven(command, role, options)] } = await prepareCommand(
    command,
    options,
  );
  const use = hasFixedPort(launch) && !site.sandbox ? "exclusive" : "none";
  return withUsualPort(
    DEFAULT_PORT,
    { use, signal: run.signal },
    () => withMachine(site, (machine) => work(launchedSubject(launch, machine, options))),
  );
}

function runningSubject(flags: CheckFlags, run: Run): Subject {
  const limit = { startupMs: limitMs(flags.startupTimeout), signal: run.signal };
  const remind = (): void => stderr.line("Waiting for your program. Start it again for each game.");
  if (flags.connect !== undefined) {
    return runningServer(parseAddress(flags.connect, DEFAULT_PORT), limit, remind);
  }
  try {
    const listener = listen(flags.host, flags.listen!);
    stderr.line(invitation("join", reachableAt(listener.addr)));
    return runningClient(listener, limit, remind);
  } catch (error) {
    throw new InputError(explain(error, run));
  }
}

function rerunCommand(flags: CheckFlags, id: string, seed: number): string {
  const mode = MODES.find((mode) => flags[mode] !== undefined)!;
  return printable(
    shellJoin([
      "battleships",
      "check",
      `--${mode}`,
      String(flags[mode]),
      "--only",
      id,
      "--seed",
      String(seed),
    ]),
  );
}

/** Says why the check could not run, if so, and gives the exit status. */
function conclude({ cases, obstacle }: CheckResult): number {
  if (obstacle) {
    const output = obstacle instanceof NoShow
      ? obstacle.state.output.map((line) => `  ${line}`)
      : [];
    stderr.line([`Could not run the check. ${obstacle.message}`, ...output].join("\n"));
  }
  return cases.some(({ verdict }) => verdict === "fail") ? 1 : obstacle ? 2 : 0;
}
