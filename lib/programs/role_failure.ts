// Why a program did not play in a role, and whether that is its own fault.
import type { Role } from "../common/role.ts";
import { PortInUse } from "../net/sockets.ts";
import { lacking } from "./build/problems.ts";
import { CannotTest, foundPortTaken, wasHeldUp } from "./evidence.ts";
import { FULL_DISK, isFullDiskError } from "./full_disk.ts";
import type { Launch } from "./launch.ts";
import type { Recipe } from "./operate/recipe.ts";
import type { Problem } from "./problem.ts";
import { PYTHON_TOOLKITS } from "./source_hints.ts";
import type { Trial } from "./trial.ts";
import type { Try } from "./trial_try.ts";

const NO_TOOLKIT = new RegExp(`^No module named '_?(${PYTHON_TOOLKITS})'`);
const NO_JAVA_WINDOWS = /libawt_xawt|HeadlessException/;
const WRONG_ARGUMENTS = "We could not work out which arguments it takes. A file called " +
  'command.txt can give its whole command, such as "python3 game.py easy {host} {port}".';
/** How a program stops when it is given too few arguments, or ones that mean another role. */
const ARGUMENT_CRASH = /Index|NumberFormat|Value|Key|Argument|UnknownHost|gaierror|Connect/;
/** The end of a trace that shows it reading its arguments, or complaining of them. */
const ABOUT_ARGUMENTS =
  /\b(arg[sv]|arguments?|parameters?|option|mode|role)\b|["']127\.0\.0\.1["']|ArrayIndexOutOf.*\n.*(\.main|arg\w*)\(/i;
const LAST_LINES = 3;

export interface RoleFailure {
  readonly role: Role;
  readonly problem: Problem;
  /** The way of starting it that got furthest, from which a person may do better. */
  readonly launch: Launch;
  /** What we answered in that try, if our answers may be what went wrong. */
  readonly draft?: Recipe;
  /** Whether it seems to have been playing the other role. */
  readonly isBeside?: boolean;
}

export interface Circumstances {
  /** The toolkit and the roles that its source shows. */
  readonly windows: Launch["windows"];
  readonly roles: readonly Role[];
  readonly hasDisplay: boolean;
  /** Whether it has played in another role, and its source has the calls for this one too. */
  readonly isLikelyThere?: boolean;
  /** Whether it reads its arguments, and we had to guess them. */
  readonly hasGuessedArguments?: boolean;
  /** What this machine lacks, if a program's output shows that. */
  readonly lackIn?: (output: readonly string[]) => string | undefined;
}

export function failureOf({ best, tried }: Trial, known: Circumstances): RoleFailure {
  const { failure, launch: { role } } = best;
  const launch = { ...best.launch, windows: best.launch.windows ?? known.windows };
  const lack = lackShownBy({ ...best, launch }, known) ?? known.lackIn?.(lastWordsOf(best));
  if (lack) return { role, launch, problem: { kind: "missing-tool", reason: lack, output: [] } };
  const doubt = doubtAbout({ ...best, launch }) ??
    (mayWantOtherArguments(best, known) ? WRONG_ARGUMENTS : undefined);
  const { output = [], listeningOn = [] } = failure?.state ?? {};
  const problem: Problem = doubt && known.roles.includes(role)
    ? { kind: "needs-a-person", reason: `As a ${role}: ${doubt}`, output, tried }
    : {
      kind: "did-not-start",
      reason: failure?.message ?? doubt!,
      output,
      tried,
      wasHeldUp: failure && wasHeldUp(failure),
    };
  const isBeside = failure && (foundPortTaken(failure.state) || listeningOn.length > 0);
  const hasDraft = problem.kind === "needs-a-person" && Boolean(best.draft?.setUp.length);
  return { role, launch, problem, isBeside, draft: hasDraft ? best.draft : undefined };
}

/** A long trace pushes its own first line out of the output that is kept. */
function lastWordsOf({ failure }: Try): string[] {
  const { crash, output = [] } = failure?.state ?? {};
  return [...crash ? [`${crash.type}: ${crash.message}`] : [], ...output];
}

/** For an error that cut a trial short. It is thrown again unless the machine caused it. */
export function problemFor(error: unknown): Problem {
  if (error instanceof CannotTest) return error.problem;
  if (isFullDiskError(error)) return lacking(FULL_DISK);
  if (!(error instanceof PortInUse)) throw error;
  const reason = `It may need port ${error.port}, which another program on this machine has.`;
  return { kind: "port-in-use", reason, output: [] };
}

/** What this machine would need to show the program's windows. */
function lackShownBy({ launch, failure }: Try, { hasDisplay }: Circumstances): string | undefined {
  if (!launch.windows) return undefined;
  if (!hasDisplay) return "It opens a window, and needs Xvfb for that. Install the xvfb package.";
  const { crash, output = [] } = failure?.state ?? {};
  const toolkit = NO_TOOLKIT.exec(crash?.message ?? "")?.[1];
  if (toolkit) return `It needs Python's ${toolkit}. Install that.`;
  if (NO_JAVA_WINDOWS.test([crash?.summary, ...output].join())) {
    return "It opens a window, and this Java is a headless one. Install a whole JDK.";
  }
}

/** How the failure may be our own, if it may. */
function doubtAbout({ launch, failure, hasAsked }: Try): string | undefined {
  if (launch.windows === "other") {
    return "It opens a window of a kind that we cannot work. We can work only Swing and AWT.";
  }
  if (!failure) return "It connected, but nothing that we did in its window made it fire a shot.";
  const { stuck, exit, crash } = failure.state;
  if (hasAsked) return stuck ?? `${failure.message} That may be because of what we answered.`;
  if (launch.windows && !exit && !crash) {
    return `${failure.message} It may have been waiting in a window that we could not see.`;
  }
}

function mayWantOtherArguments({ launch, failure }: Try, known: Circumstances): boolean {
  const { crash, exit, output, listeningOn = [] } = failure!.state;
  if (launch.label === "") return false;
  if (output.some((line) => /\busage\b/i.test(line))) return true;
  // A crash of another kind, or a wait on the wrong port, shows that it did begin in this role.
  if (!exit || listeningOn.length > 0 || (crash && !ARGUMENT_CRASH.test(crash.type))) return false;
  const isAboutThem = crash
    ? ABOUT_ARGUMENTS.test([crash.message, ...output.slice(-LAST_LINES)].join("\n"))
    : !exit.signal;
  return Boolean(known.isLikelyThere || (known.hasGuessedArguments && isAboutThem));
}
