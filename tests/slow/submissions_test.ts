import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { zipOf } from "../../lib/common/zip.ts";
import { sandboxObstacle } from "../../lib/programs/sandbox/sandbox.ts";
import { python } from "../support/bots.ts";
import { inCheckout, scratchFile, scratchPath } from "../support/files.ts";
import { Process, PROGRAM } from "../support/program.ts";
import { findTool } from "../support/tools.ts";

const javac = findTool("javac");
const hasSandbox = Deno.build.os === "linux" && findTool("bwrap") && !await sandboxObstacle();

const PLAYER = Deno.readTextFileSync(inCheckout("tests/samples/class_v1/ann.py"));
const withMain = (main: string) => PLAYER.replace(/^if __name__[^]*/m, main);
const JAVA = Deno.readTextFileSync(inCheckout("examples/Bot.java"));
/** Generous, so that a busy machine costs nobody a game. */
const FLAGS = ["--games", "1", "--gauntlet", "--seed", "1", "--timeout", "30", "--json"];

type Class = Record<string, Record<string, string | Uint8Array>>;

const CLASS: Class = {
  "Zoë Maven": {
    "ships/pom.xml": "<project/>",
    "ships/src/main/java/uk/ships/Bot.java": `package uk.ships;\n${JAVA}`,
  },
  "Inner $ Zip": { "work.zip": await zipOf({ "work/bot.py": PLAYER.replaceAll("\n", "\r\n") }) },
  "Bad Command": { "bot.py": PLAYER, "command.txt": "python3 bot.py\0 {host} {port}" },
  "Essay Only": { "report.pdf": "%PDF" },
};
/** These are tried on the usual port too, so they need a network of their own. */
const ON_USUAL_PORT: Class = {
  "O'Prompt": {
    "game.py": withMain('play(socket.create_connection((input("Host: "), 3333)))'),
  },
  "Server Only": {
    "game.py": withMain('play(socket.create_server(("127.0.0.1", 3333)).accept()[0], True)'),
  },
};

function moodleZip(students: Class) {
  return zipOf(Object.fromEntries(
    Object.entries(students).flatMap(([name, files], n) =>
      Object.entries(files).map((
        [path, content],
      ) => [`${name}_${100 + n}_assignsubmission_file/${path}`, content])
    ),
  ));
}

function contentsOf(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).sort().map((name) => {
    const { mode, size, mtime } = Deno.statSync(`${folder}/${name}`);
    return { name, mode, size, mtime };
  });
}

async function summaryOf(...args: string[]) {
  const isolated = hasSandbox && !args.includes("--sandbox")
    ? ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]
    : [];
  const { code, stderr, json } = await new Process([...isolated, ...PROGRAM, "tournament", ...args])
    .finished();
  assert.equal(code, 0, stderr);
  const summary: {
    games: number;
    standings: { name: string; games: number; forfeits: number }[];
    unplayable: { name: string; reason: string }[];
  } = json()[0];
  assert.deepEqual(summary.standings.filter(({ forfeits }) => forfeits > 0), []);
  return { ...summary, stderr };
}

/** Plays a class against one built-in player, and gives the reasons of those who could not play. */
async function played(students: Class, ...flags: string[]) {
  const zip = scratchFile("moodle.zip", await moodleZip(students));
  const before = contentsOf(dirname(zip));
  const { standings, unplayable, stderr } = await summaryOf("ai:hunt", zip, ...FLAGS, ...flags);
  assert.deepEqual(contentsOf(dirname(zip)), before);
  const names = [...standings.filter(({ games }) => games === 1), ...unplayable]
    .map(({ name }) => name);
  assert.deepEqual(names.sort(), Object.keys(students).sort());
  for (const name of names) assert.ok(stderr.includes(`${name}: `), stderr);
  return Object.fromEntries(unplayable.map(({ name, reason }) => [name, reason]));
}

const REASONS = {
  "Bad Command": "command.txt: The command has a NUL character in it.",
  "Essay Only": "No program was found. It has report.pdf.",
};

Deno.test("a Moodle download plays, and whoever cannot is listed with the reason", {
  ignore: !python || !javac,
}, async () => {
  assert.deepEqual(await played({ ...CLASS, ...hasSandbox ? ON_USUAL_PORT : {} }), REASONS);
});

Deno.test("in a sandbox it plays just the same", {
  ignore: !python || !javac || !hasSandbox,
}, async () => {
  assert.deepEqual(await played({ ...CLASS, ...ON_USUAL_PORT }, "--sandbox"), REASONS);
});

Deno.test("version 1 results resume against their folder, which is left as it was", {
  ignore: !python,
}, async () => {
  const folder = scratchPath("class");
  cpSync(inCheckout("tests/samples/class_v1"), folder, { recursive: true });
  const earlier = Deno.readTextFileSync(inCheckout("tests/samples/class_results_v1.jsonl"));
  const log = scratchFile("results.jsonl", earlier);
  const before = contentsOf(folder);
  const { games, stderr } = await summaryOf(
    folder,
    "ai:random",
    "--games",
    "2",
    "--results",
    log,
    "--resume",
    "--json",
  );
  assert.match(stderr, /Resuming, with 3 games already played/);
  assert.equal(games, 6);
  assert.ok(Deno.readTextFileSync(log).startsWith(earlier));
  assert.deepEqual(contentsOf(folder), before);
});
