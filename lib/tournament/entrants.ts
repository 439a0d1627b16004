import { Gate } from "../common/gate.ts";
import { mapPooled } from "../common/pool.ts";
import type { Launch } from "../programs/launch.ts";
import type { Machine } from "../programs/machine.ts";
import { entersMoves } from "../programs/operate/recipe.ts";
import { hasFixedPort, withUsualPort } from "../programs/ports.ts";
import {
  launchAsGiven,
  prepareCommand,
  type PrepareOptions,
  prepareSubmission,
} from "../programs/prepare.ts";
import type { Problem } from "../programs/problem.ts";
import { type Site, withMachine } from "../programs/site.ts";
import type { Applicant } from "./applicants.ts";
import type { EntrantIdentity } from "./tournament.ts";

const NO_AI: Problem = {
  kind: "no-ai",
  reason: "It has no AI: it asks a person for each shot.",
  output: [],
};

export interface EntrantProgram {
  readonly launch: Launch;
  readonly site: Site;
}

/** An applicant once it has been built and tried. With neither field, it is a built-in player. */
export interface Entrant extends EntrantIdentity {
  readonly program?: EntrantProgram;
  /** Why it did not start. A command that the user gave is still started for its games. */
  readonly problem?: Problem;
}

export interface AdmissionOptions extends PrepareOptions {
  /** Adds what the game itself must know of a program, such as its dialect. */
  readonly withDialect: (launch: Launch, machine: Machine) => Promise<Launch>;
  readonly jobs: number;
  /** Called for each program, in the order given. `found` says what it is made of. */
  readonly onReady: (entrant: Entrant, found: string) => void;
}

/** Whether it needs a port that only one game on the machine can have at a time. */
export function needsUsualPort({ program }: Pick<Entrant, "program">): boolean {
  return program !== undefined && !program.site.sandbox && hasFixedPort(program.launch);
}

/** Builds and tries every program. One that fails is still listed, with its problem. */
export function prepareEntrants(
  applicants: readonly Applicant[],
  options: AdmissionOptions,
): Promise<Entrant[]> {
  const gate = new Gate();
  let told = Promise.resolve();
  return mapPooled(applicants, options.jobs, async ({ command, submission, ...identity }) => {
    if (!command && !submission) return identity;
    const preparing = gate.run(async (doubt) => {
      const prepared = await prepareProgram({ command, submission, ...identity }, options);
      if (prepared[0].problem?.wasHeldUp) doubt?.();
      return prepared;
    });
    told = told.then(() => preparing).then(
      ([entrant, found]) => options.onReady(entrant, found),
      () => {},
    );
    return (await preparing)[0];
  }).finally(() => told);
}

async function prepareProgram(
  { command, submission, ...identity }: Applicant,
  options: AdmissionOptions,
): Promise<[Entrant, string]> {
  const { found, site, launches: [launch], problem } = submission
    ? await prepareSubmission(submission, options)
    : await prepareCommand(command!, options);
  if (!launch) {
    const isWorthStarting = command && problem?.kind !== "needs-a-person";
    const program = isWorthStarting
      ? { site, launch: launchAsGiven(command, "client", options) }
      : undefined;
    return [{ ...identity, program, problem }, found];
  }
  if (entersMoves(launch.recipe)) return [{ ...identity, problem: NO_AI }, found];
  const use = needsUsualPort({ program: { launch, site } }) ? "exclusive" : "none";
  const examined = await withUsualPort(
    options.usualPort,
    { use, signal: options.signal },
    () => withMachine(site, (machine) => options.withDialect(launch, machine)),
  );
  return [{ ...identity, program: { launch: examined, site } }, found];
}
