#!/usr/bin/env node
// What npm installs as the command. It runs the source on the Deno that npm installed beside it.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";

const inPackage = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

function findDeno() {
  const isWindows = process.platform === "win32";
  const build = `${process.platform}-${process.arch}${
    process.platform === "linux" ? "-glibc" : ""
  }`;
  try {
    const fromDeno = createRequire(createRequire(import.meta.url).resolve("deno/package.json"));
    return fromDeno.resolve(`@deno/${build}/deno${isWindows ? ".exe" : ""}`);
  } catch {
    console.error(
      `npm did not install Deno for ${build}. Install again, without --omit=optional. ` +
        "From a clone, use: npm install -g --install-links .",
    );
    process.exit(1);
  }
}

/**
 * Nothing can catch SIGKILL, so a shell waits on a pipe from us, and kills Deno if that closes with
 * no word that Deno has ended. It works even while Deno is busy or suspended. Detached, it gets none
 * of the terminal's signals. Windows needs none: there, Node's children end with it.
 */
function startGuard() {
  if (process.platform === "win32") return undefined;
  const script = 'read -r pid && { read -r ended || kill -9 "$pid"; }';
  const guard = spawn("/bin/sh", ["-c", script], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    cwd: "/",
    env: {},
  });
  // The program still works without it.
  guard.on("error", () => {});
  return guard.stdin?.on("error", () => {});
}

const deno = findDeno();
const guard = startGuard();
const flags = ["--allow-all", "--quiet", "--frozen", "--config", inPackage("deno.json")];
const args = ["run", ...flags, inPackage("main.ts"), ...process.argv.slice(2)];
const child = spawn(deno, args, {
  stdio: "inherit",
  env: { ...process.env, DENO_NO_UPDATE_CHECK: "1" },
});
if (child.pid) guard?.write(`${child.pid}\n`);

// A terminal sends its signals to both of us, and a second one would cut the tidying-up short.
const hasTerminal = [0, 1, 2].some(isatty);
for (const signal of ["SIGINT", "SIGBREAK"].filter((name) => name in constants.signals)) {
  process.on(signal, () => hasTerminal || child.kill(signal));
}
process.on("SIGTERM", () => child.kill("SIGTERM"));
process.on("SIGHUP", () => hasTerminal && child.kill("SIGHUP"));

child.on("error", (error) => {
  console.error(`Cannot start Deno: ${error.message}`);
  process.exit(1);
});
child.on("exit", (code, signal) => {
  process.exitCode = code ?? 128 + constants.signals[signal];
  guard?.end("\n");
});
