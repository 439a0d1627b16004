import { printable } from "../../common/text.ts";
import { procText } from "../proc_files.ts";

/** The first that has `--clearenv`. */
const LEAST_VERSION = "0.5.0";
const APPARMOR_SETTING = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
/** AppArmor lets bubblewrap make its namespaces, and then denies it the use of them. */
const APPARMOR_SYMPTOM =
  /setting up uid map: Permission denied|RTM_NEWADDR: Operation not permitted/;

/** Why the bubblewrap at this path did not start, from what it printed, and what to do about it. */
export function explainRefusal(output: string, bwrap: string): string {
  const said = printable(output.trim().split("\n")[0] || "it did not start");
  if (said.includes("Unknown option")) {
    return `The sandbox needs bubblewrap ${LEAST_VERSION} or later (${said}).`;
  }
  const reason = `This system does not allow a sandbox (${said}).`;
  const isRestricted = procText(APPARMOR_SETTING).trim() === "1" && Deno.uid() !== 0;
  if (!isRestricted && !APPARMOR_SYMPTOM.test(said)) return reason;
  const profile = `abi <abi/4.0>, profile bwrap ${printable(bwrap)} flags=(unconfined) { userns, }`;
  return `${reason} On Ubuntu 24.04 and later, AppArmor forbids it until you run: ` +
    `echo '${profile}' | sudo tee /etc/apparmor.d/bwrap && ` +
    "sudo apparmor_parser -r /etc/apparmor.d/bwrap";
}
