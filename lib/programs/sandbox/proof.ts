// Shows with a program of our own that a tool works where students' programs will run.
import { basename, join } from "node:path";
import { printable } from "../../common/text.ts";
import { succeeded } from "../build/problems.ts";
import { findTool } from "../build/tools.ts";
import { runToEnd } from "../run_tool.ts";
import { withScratchFolder } from "../scratch.ts";
import { type Site, withMachine } from "../site.ts";
import { installedTools, toolAt } from "./toolchains.ts";

const SOURCES = {
  "Proof.java": "class Proof { public static void main(String[] a) { new java.net.Socket(); } }\n",
  "proof.c": "#include <stdio.h>\n#include <sys/socket.h>\nint main(void) { return 0; }\n",
  "proof.cpp": "#include <cstdio>\n#include <new>\nint main() { delete new int; }\n",
};
/** Fails on the first of its arguments that it cannot read, and names it. */
const READ_ALL = 'for f; do [ -r "$f" ] || { echo "Cannot read $f"; exit 1; }; done';

const proofs = new Map<string, Promise<string | undefined>>();

/** A site like the one in question, for a folder of ours. */
type SiteFor = (folder: string) => Site;

/**
 * What went wrong when `program` was tried there, with the files in `reads`, or undefined if it
 * works. Each is tried once in a run.
 */
export function failureWith(
  program: string,
  siteFor: SiteFor,
  { reads = [], signal }: { reads?: readonly string[]; signal: AbortSignal },
): Promise<string | undefined> {
  const key = JSON.stringify([program, reads, siteFor("")]);
  if (!proofs.has(key)) {
    const proof = prove(program, reads, siteFor, signal);
    proofs.set(key, proof);
    proof.catch(() => proofs.delete(key));
  }
  return proofs.get(key)!;
}

async function prove(
  program: string,
  reads: readonly string[],
  siteFor: SiteFor,
  signal: AbortSignal,
): Promise<string | undefined> {
  const tool = toolAt(program, await installedTools());
  const reading = ["/bin/sh", "-c", READ_ALL, "sh", tool?.program ?? program, ...reads];
  return withScratchFolder((scratch) => {
    const cwd = join(scratch, "proof");
    Deno.mkdirSync(cwd);
    for (const [name, text] of Object.entries(SOURCES)) {
      Deno.writeTextFileSync(join(cwd, name), text);
    }
    return withMachine(siteFor(cwd), async (machine) => {
      for (const words of [reading, ...stepsFor(tool?.name ?? basename(program), program)]) {
        const result = await runToEnd(machine, { words, cwd }, signal);
        if (succeeded(result)) continue;
        const said = result.output.trim().split("\n")[0]!.slice(0, 300);
        return printable(said || "it failed, and printed nothing");
      }
    });
  });
}

function stepsFor(name: string, program: string): string[][] {
  if (/^python[\d.]*$/.test(name)) return [[program, "-c", "import socket"]];
  if (/^node(js)?$/.test(name)) return [[program, "-e", 'require("net")']];
  if (/^(gcc|cc|clang)$/.test(name)) return [[program, "proof.c"], ["./a.out"]];
  if (/^(g|c|clang)\+\+$/.test(name)) return [[program, "proof.cpp"], ["./a.out"]];
  if (name === "deno") return [[program, "eval", "0"]];
  if (/^(ruby|perl|Rscript)$/.test(name)) return [[program, "-e", "0"]];
  if (name === "php") return [[program, "-r", ";"]];
  // Some packages of these keep a part in /etc, which a sandbox does not show.
  if (/^(mvn|gradle|groovy)$/.test(name)) return [[program, "--version"]];
  if (name === "java") return [[program, "-version"]];
  if (name !== "javac") return [];
  const java = findTool("java");
  const compiling = [program, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "Proof.java"];
  return [compiling, ...java ? [[java, "-cp", ".", "Proof"]] : []];
}
