import { listed, plural, printable } from "../../common/text.ts";
import { describeLaunch, describeProblem } from "../../programs/describe.ts";
import { stderr } from "../../terminal/output.ts";
import { type Entrant, needsUsualPort } from "../../tournament/entrants.ts";
import { withJarsAdvice } from "../advice.ts";

/** One line for a program: what was found, and how it starts or why it cannot. */
export function announce({ name, program, problem }: Entrant, found: string): void {
  // What to install is said once, for everyone.
  const verdict = problem?.kind === "missing-tool"
    ? "Not tried."
    : problem
    ? describeProblem(problem)
    : describeLaunch(program!.launch);
  const contents = found && problem?.kind !== "no-program" ? `${found}. ` : "";
  stderr.line(printable(`${name}: ${contents}${verdict}`));
}

/** What the teacher should know about the field as a whole, each said once. */
export function adviseOn(entrants: readonly Entrant[]): void {
  const lacking = entrants.filter(({ problem }) => problem?.kind === "missing-tool");
  for (const [reason, affected] of Map.groupBy(lacking, ({ problem }) => problem!.reason)) {
    stderr.line(
      `${withJarsAdvice(reason)} That leaves ${plural(affected.length, "submission")} untried.`,
    );
  }
  const wantsOwnPorts = entrants.filter((entrant) =>
    needsUsualPort(entrant) || entrant.problem?.kind === "port-in-use"
  ).map(({ name }) => name);
  if (wantsOwnPorts.length === 0 || Deno.build.os !== "linux") return;
  stderr.line(
    `Games with a built-in port are played one at a time (${listed(wantsOwnPorts, 3)}). ` +
      "With --sandbox they run side by side, and no program can reach another's port.",
  );
}
