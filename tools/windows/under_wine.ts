// Runs the portable tests on Deno for Windows, under Wine. It needs Debian, and root the first time.
import { cpSync } from "node:fs";
import { ROOT, runTool } from "../toolchain.ts";
import { cached, download } from "./set_up.ts";

const WINE = "/usr/lib/wine/wine64";

const { system, deno, python } = await download();

/** Wine shows the root of its own small system as drive Z. */
function inWine(home: string, command: readonly string[]): string[] {
  const mounts = { "/home": home, "/mnt": deno, "/opt": python, "/srv": ROOT };
  const environment = {
    HOME: "/home",
    LANG: "C.UTF-8",
    WINEDEBUG: "-all",
    WINEPATH: "Z:\\opt",
    DENO_DIR: "Z:\\home\\deno",
    DENO_NO_UPDATE_CHECK: "1",
    NO_COLOR: "1",
  };
  return [
    ...["--bind", system, "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp"],
    ...Object.entries(mounts).flatMap(([inside, outside]) => ["--bind", outside, inside]),
    "--clearenv",
    "--unshare-net",
    "--unshare-pid",
    "--die-with-parent",
    ...["--chdir", "/srv"],
    ...Object.entries(environment).flatMap((setting) => ["--setenv", ...setting]),
    ...command,
  ];
}

const home = await cached("home", async (folder) => {
  await Deno.mkdir(folder);
  const boot = `${WINE} wineboot -i && /usr/lib/wine/wineserver64 -w`;
  await runTool("bwrap", inWine(folder, ["/bin/sh", "-c", boot]));
});

// The tests have no network, so they are given the packages that this Deno has fetched.
await runTool(Deno.execPath(), ["install", "--frozen"]);
const { npmCache } = JSON.parse(await runTool(Deno.execPath(), ["info", "--json"]));
cpSync(npmCache, `${home}/deno/npm`, { recursive: true });

const command = [WINE, "Z:\\mnt\\deno.exe", "run", "-A", "tools/windows/portable.ts", ...Deno.args];
// Wine fails on standard streams that are not pipes or a terminal.
const options = {
  args: inWine(home, command),
  stdin: "piped",
  stdout: "piped",
  stderr: "piped",
} as const;
const child = new Deno.Command("bwrap", options).spawn();
await Promise.all([
  child.stdout.pipeTo(Deno.stdout.writable, { preventClose: true }),
  child.stderr.pipeTo(Deno.stderr.writable, { preventClose: true }),
]);
Deno.exit((await child.status).code);
