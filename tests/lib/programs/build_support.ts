import { dirname } from "node:path";
import { build, type BuildOptions, type Candidate } from "../../../lib/programs/build/mod.ts";
import type { CommandLine } from "../../../lib/programs/command_line.ts";
import { scratchPath } from "../../support/files.ts";

export type Files = Record<string, string | Uint8Array>;

export async function runTool({ words: [program, ...args], cwd }: CommandLine) {
  const { code, signal, stdout, stderr } = await new Deno.Command(program!, { args, cwd }).output();
  const output = new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
  return { exit: { code, signal }, output };
}

export function folderWith(files: Files, folder = scratchPath("a submission")) {
  Deno.mkdirSync(folder, { recursive: true });
  for (const [file, content] of Object.entries(files)) {
    Deno.mkdirSync(dirname(`${folder}/${file}`), { recursive: true });
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    Deno.writeFileSync(`${folder}/${file}`, bytes);
  }
  return folder;
}

/** Builds these files, and adds the labels, the tools that ran, and what each candidate prints. */
export async function built(
  files: Files,
  options: Partial<BuildOptions> & { origin?: string; folder?: string } = {},
) {
  const folder = folderWith(files, options.folder);
  const tools: string[] = [];
  const project = { folder, files: Object.keys(files).sort(), origin: options.origin };
  const result = await build(project, {
    runTool(command) {
      tools.push(command.words[0]!.split("/").at(-1)!);
      return runTool(command);
    },
    ...options,
  });
  const print = async ({ command }: Candidate) => (await runTool(command)).output.trim();
  const printed = await Promise.all(result.candidates.map(print));
  return { ...result, folder, tools, printed, labels: result.candidates.map(({ label }) => label) };
}

/** A Java class whose main prints an expression. */
export function javaMain(name: string, expression: string, before = "") {
  return `${before}public class ${name} {
  public static void main(String[] args) throws Exception { System.out.println(${expression}); }
}`;
}

export const projectOf = (files: Files) => ({
  folder: folderWith(files),
  files: Object.keys(files).sort(),
});
export const empty = (paths: string) =>
  Object.fromEntries(paths.split(" ").map((path) => [path, ""]));
