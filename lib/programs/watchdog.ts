import { Failure, systemReason } from "../common/errors.ts";
import { IS_WINDOWS } from "../common/system.ts";

/** Each line lists the process groups that are alive. When the lines stop, it ends the last list. */
const SCRIPT = `while read -r line; do groups=$line; done
[ -n "$groups" ] || exit 0
kill -s TERM -- $groups; sleep 1; kill -s KILL -- $groups`;

/** A shell that reads a pipe from us, and so can end our programs even if we are killed outright. */
export class Watchdog {
  readonly #groups = new Set<number>();
  #shell: { status: Promise<unknown>; input: WritableStreamDefaultWriter<Uint8Array> } | undefined;

  /** Windows has no process groups to watch. */
  start(): void {
    if (this.#shell || IS_WINDOWS) return;
    try {
      const pipes = { stdin: "piped", stdout: "null", stderr: "null" } as const;
      const options = { args: ["-c", SCRIPT], ...pipes, detached: true };
      const child = new Deno.Command("/bin/sh", options).spawn();
      this.#shell = { status: child.status, input: child.stdin.getWriter() };
    } catch (error) {
      throw new Failure(`Cannot start a process: ${systemReason(error)}.`);
    }
  }

  /** Settles once the group is sure to be ended. */
  watch(group: number): Promise<void> {
    this.#groups.add(group);
    return this.#tell();
  }

  forget(group: number): Promise<void> {
    this.#groups.delete(group);
    return this.#tell();
  }

  async dismiss(): Promise<void> {
    await this.#shell?.input.close().catch(() => {});
    await this.#shell?.status;
  }

  async #tell(): Promise<void> {
    const line = `${[...this.#groups].map((group) => -group).join(" ")}\n`;
    await this.#shell?.input.write(new TextEncoder().encode(line)).catch(() => {});
  }
}
