import { inCheckout } from "./files.ts";
import { quoted } from "./program.ts";
import { findTool } from "./tools.ts";

/** The interpreter itself: a version manager's shim would slow each of hundreds of launches. */
function interpreterBehind(launcher: string | undefined) {
  if (!launcher) return undefined;
  const args = ["-c", "import sys; print(sys.executable)"];
  return new TextDecoder().decode(new Deno.Command(launcher, { args }).outputSync().stdout).trim();
}

export const python = interpreterBehind(findTool("python3"));
export const java = findTool("java");

/** The command for a bot of tests/samples/variant_bot.py. `mark` shows up in the process list. */
export const variant = (name: string, host = "{host}", mark = "") =>
  `${quoted([python!, inCheckout("tests/samples/variant_bot.py"), name, host, "{port}"])} ${mark}`;

export const starter = (language: "python3" | "java", host = "{host}") =>
  quoted([
    language === "java" ? java! : python!,
    inCheckout(language === "java" ? "examples/Bot.java" : "examples/bot.py"),
    host,
    "{port}",
  ]);

export function processesMarked(mark: string) {
  const { stdout } = new Deno.Command("ps", { args: ["-axww", "-o", "args"] }).outputSync();
  return new TextDecoder().decode(stdout).split("\n").filter((line) => line.includes(mark));
}
