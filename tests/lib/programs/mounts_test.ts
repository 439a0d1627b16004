import assert from "node:assert/strict";
import { relative } from "node:path";
import { contains, pathsNamedIn, viewFor } from "../../../lib/programs/sandbox/mounts.ts";
import { folderWith } from "./build_support.ts";

const onLinux = { ignore: Deno.build.os !== "linux" };
const cwd = Deno.realPathSync(
  folderWith({ "lib/a.jar": "", "out/Main.class": "", "bot/bot.py": "", "bot/marks.csv": "" }),
);
const named = (...words: string[]) =>
  pathsNamedIn({ words, cwd }).map((path) => relative(cwd, path));

Deno.test("each part of a class path is a path of its own", onLinux, () => {
  assert.deepEqual(named("java", "-cp", `out:${cwd}/lib/a.jar`, "Main"), ["out", "lib/a.jar"]);
  assert.deepEqual(named("java", "-cp", ":out::gone:"), ["out"]);
});

Deno.test("a star in a class path names the folder of the jars", onLinux, () => {
  assert.deepEqual(named("java", "-cp", "lib/*:out", "Main"), ["lib", "out"]);
});

Deno.test("a command names only those of its arguments that are the user's files", onLinux, () => {
  assert.deepEqual(named("bot/bot.py", "localhost:3333", "", "/", "/dev/null", "out"), ["out"]);
});

Deno.test("a folder contains itself and what is in it, but not a longer name", () => {
  const paths = ["/a", "/a/b", "/a/b/c", "/a/bc"];
  assert.deepEqual(paths.filter((path) => contains("/a/b", path)), ["/a/b", "/a/b/c"]);
  assert.deepEqual(paths.filter((path) => contains("/", path)), paths);
});

Deno.test("a command sees its folder and its jars, less what is hidden", onLinux, () => {
  const trusted = { words: ["java", "-cp", "../lib/*:.", "Main"], cwd: `${cwd}/bot` };
  const { mounts } = viewFor([], { trusted, hidden: [`${cwd}/bot/marks.csv`] });
  assert.deepEqual(mounts.filter(({ path }) => contains(cwd, path)), [
    { path: `${cwd}/bot`, isShown: true },
    { path: `${cwd}/lib`, isShown: true },
    { path: `${cwd}/bot/marks.csv`, isShown: false },
  ]);
});

Deno.test("a command run on a submission is not shown the folders round it", onLinux, () => {
  const folder = `${cwd}/bot`;
  const trusted = { words: ["java", "-cp", "..:../lib/a.jar:.", "bot.py"], cwd: folder };
  const { mounts } = viewFor([], { trusted, folder });
  assert.deepEqual(mounts.filter(({ path }) => contains(cwd, path)), [
    { path: `${cwd}/lib/a.jar`, isShown: true },
  ]);
});
