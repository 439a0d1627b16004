// Where a submission is built and run. A tool that does not work there never counts against it.
import { basename, join, resolve } from "node:path";
import { printable } from "../common/text.ts";
import { BUILD_FOLDER } from "./build/files.ts";
import type { Build, BuildOptions, BuildProblem } from "./build/mod.ts";
import { problemOf } from "./build/problems.ts";
import type { ToolResult } from "./build/types.ts";
import type { CommandLine } from "./command_line.ts";
import { bytesUnder } from "./folder_size.ts";
import type { Machine } from "./machine.ts";
import { runToEnd } from "./run_tool.ts";
import { MAX_FOLDER_MB } from "./sandbox/limits.ts";
import { contains, pathsNamedIn } from "./sandbox/mounts.ts";
import { failureWith } from "./sandbox/proof.ts";
import { installedTools, toolAt } from "./sandbox/toolchains.ts";
import { isRoot } from "./sandbox/unconfined.ts";
import { removeQuietly } from "./scratch.ts";
import { openMachine, type Site } from "./site.ts";

const NOT_RUN: ToolResult = { exit: { code: 126, signal: null }, output: "" };
/** These confine a program themselves, and need root's rights to do so. */
const CONFINERS = /^(docker|podman|sudo|su|runuser|chroot|unshare|bwrap|firejail|nsjail)$/;

export interface SiteOptions {
  readonly isSandboxed: boolean;
  /** Files and folders that no sandbox may show, such as the download and the marks. */
  readonly hidden?: readonly string[];
  /**
   * If present, root runs a submission that has no sandbox as another user. This is told whenever
   * that cannot be done.
   */
  readonly onStayingRoot?: (sentence: string) => void;
  /** The command for every submission. */
  readonly run?: string;
  readonly signal: AbortSignal;
}

/** Chooses the site for one submission, from the tools that it turns out to need. */
export class SiteChooser {
  readonly #folder: string;
  readonly #options: SiteOptions & { readonly seesDesktop: boolean };
  #asNobody: boolean;
  #machine: Machine | undefined;
  #problem: BuildProblem | undefined;
  #bytesBuilt = 0;

  constructor(folder: string, options: SiteOptions & { readonly seesDesktop: boolean }) {
    const { isSandboxed, onStayingRoot, seesDesktop } = options;
    this.#folder = folder;
    this.#options = options;
    // Only its owner has the key to the desktop.
    this.#asNobody = !isSandboxed && onStayingRoot !== undefined && !seesDesktop && isRoot();
  }

  /** Builds, and keeps the candidates whose programs work at the site that it gives. */
  async build(work: (runTool: BuildOptions["runTool"]) => Promise<Build>): Promise<[Build, Site]> {
    const built = await work((command) => this.#runTool(command)).finally(() => this.#close());
    if (this.#hasBuiltTooMuch) {
      await removeQuietly(join(this.#folder, BUILD_FOLDER));
      const problem = problemOf("did-not-build", `Its build wrote more than ${MAX_FOLDER_MB} MB.`);
      return [{ ...built, candidates: [], problem }, this.#siteFor(this.#folder)];
    }
    const trusted = this.#options.run === undefined ? undefined : built.candidates[0]?.command;
    const candidates = [];
    for (const candidate of built.candidates) {
      if (await this.#canRun(candidate.command, trusted)) candidates.push(candidate);
    }
    const { sandbox, precautions } = this.#siteFor(this.#folder);
    const { seesDesktop } = this.#options;
    return [
      { ...built, candidates, problem: this.#problem ?? built.problem },
      {
        precautions,
        sandbox: sandbox && { ...sandbox, trusted, seesDesktop, keepsChanges: false },
      },
    ];
  }

  get #hasBuiltTooMuch(): boolean {
    return this.#bytesBuilt > MAX_FOLDER_MB * 2 ** 20;
  }

  #siteFor(folder: string): Site {
    const { isSandboxed, hidden } = this.#options;
    return isSandboxed
      ? { sandbox: { folder, hidden, keepsChanges: true } }
      : { precautions: { folder, asNobody: this.#asNobody } };
  }

  async #runTool(command: CommandLine): Promise<ToolResult> {
    if (this.#hasBuiltTooMuch || !await this.#canRun(command)) return NOT_RUN;
    this.#machine ??= await openMachine(this.#siteFor(this.#folder));
    const before = bytesUnder(this.#folder);
    const result = await runToEnd(this.#machine, command, this.#options.signal);
    this.#bytesBuilt += bytesUnder(this.#folder) - before;
    return result;
  }

  async #close(): Promise<void> {
    await this.#machine?.close();
    this.#machine = undefined;
  }

  async #canRun(command: CommandLine, trusted?: CommandLine): Promise<boolean> {
    const { isSandboxed, signal } = this.#options;
    const first = command.words[0]!;
    const program = contains(this.#folder, first) ? "/bin/sh" : first;
    if (this.#asNobody) await this.#checkReach(program, command, trusted);
    // The user's own command is shown whatever it is, so only the usual tools can be tried.
    if (!isSandboxed || (trusted && !toolAt(program, await installedTools()))) return true;
    const fault = await failureWith(program, (folder) => this.#siteFor(folder), { signal });
    if (fault === undefined) return true;
    const tool = basename(program);
    const reason = `It needs ${tool}, which does not work in the sandbox (${fault}). Put another ` +
      "on the PATH, or run with no sandbox.";
    this.#problem ??= { ...problemOf("missing-tool", reason), tool };
    return false;
  }

  /** Goes back to root if the other user could not run this program. */
  async #checkReach(
    program: string,
    { words }: CommandLine,
    trusted: CommandLine | undefined,
  ): Promise<void> {
    const { onStayingRoot, signal, hidden = [] } = this.#options;
    // A command.txt may name a file that lies beside its folder, in the teacher's download.
    const isInDownload = (word: string): boolean =>
      hidden.some((path) => contains(resolve(path), word));
    const named = trusted ? pathsNamedIn(trusted) : words.filter(isInDownload);
    const reads = [
      ...toolAt(program, await installedTools())?.needs ?? [],
      ...named.filter((path) => !contains(this.#folder, path)),
    ];
    const fault = trusted && CONFINERS.test(basename(program))
      ? "it needs root's rights"
      : await failureWith(program, (folder) => this.#siteFor(folder), { reads, signal });
    if (fault === undefined) return;
    this.#asNobody = false;
    await this.#close();
    onStayingRoot?.(
      `Programs that need ${
        printable(program)
      } run as root, since the account "nobody" cannot use it ` +
        `(${fault}).`,
    );
  }
}
