import assert from "node:assert/strict";
import { scratchFile, scratchPath } from "./files.ts";
import { PROGRAM, quoted } from "./program.ts";
import { eventually, findTool } from "./tools.ts";

const tmux = findTool("tmux");

/** The program in a real pseudo-terminal of 80×24, under a tmux server of its own. */
export class Terminal {
  readonly #socket = scratchPath("tmux");
  readonly #notes = scratchPath("notes");

  #tmux(...args: string[]) {
    const command = new Deno.Command(tmux!, {
      args: ["-S", this.#socket, "-f", "/dev/null", ...args],
    });
    return new TextDecoder().decode(command.outputSync().stdout);
  }

  start(args: string[], env = "") {
    const script = [
      `unset NO_COLOR; trap : INT; stty -g > ${this.#notes}.before`,
      `${env} sh -c 'echo $$ > ${this.#notes}.pid; exec "$@"' sh ${quoted([...PROGRAM, ...args])}`,
      `status=$?; stty -g > ${this.#notes}.after; echo "exited with $status"; exec cat`,
    ];
    const path = scratchFile("run.sh", script.join("\n"));
    this.#tmux("-u", "new-session", "-d", "-x", "80", "-y", "24", "sh", path);
  }

  get text() {
    return this.#tmux("capture-pane", "-p");
  }

  get isFullScreen() {
    return this.#tmux("display", "-p", "#{alternate_on}").trim() === "1";
  }

  sees(pattern: RegExp) {
    return eventually(() => pattern.exec(this.text), () => `${pattern} in\n${this.text}`);
  }

  press(...keys: string[]) {
    this.#tmux("send-keys", ...keys);
  }

  resize(columns: number, rows: number) {
    this.#tmux("resize-window", "-x", String(columns), "-y", String(rows));
  }

  kill(signal: Deno.Signal) {
    Deno.kill(Number(Deno.readTextFileSync(`${this.#notes}.pid`)), signal);
  }

  /** Waits for the exit, and checks the modes, the cursor and the screen. */
  async exitsRestored(status: number) {
    assert.equal((await this.sees(/exited with (\d+)/))[1], String(status), this.text);
    const modes = (when: string) => Deno.readTextFileSync(`${this.#notes}.${when}`);
    assert.equal(modes("after"), modes("before"));
    assert.equal(this.#tmux("display", "-p", "#{alternate_on}#{cursor_flag}#{wrap_flag}"), "011\n");
  }

  close() {
    this.#tmux("kill-server");
  }
}

export function terminalTest(name: string, body: (terminal: Terminal) => Promise<void>) {
  Deno.test(name, { ignore: !tmux }, async () => {
    const terminal = new Terminal();
    try {
      await body(terminal);
    } finally {
      terminal.close();
    }
  });
}
