import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { inCheckout } from "./support/files.ts";

/** From the top down. A folder may import only from the layers below its own. */
const LAYERS = [
  ["lib/cli", "lib/mod.ts", "lib/tank.ts"],
  ["players"],
  ["lib/battleships", "lib/tank"],
  ["lib/tournament", "lib/check"],
  ["lib/programs", "lib/terminal", "lib/web"],
  ["lib/net"],
  ["lib/common", "examples"],
];
/** The same, inside a game's folder. */
const GAME_LAYERS = [
  ["lobby"],
  ["check"],
  ["referee"],
  ["operate"],
  ["engine", "terminal", "page"],
  ["rules"],
];

const SOURCES = new Map(
  ["lib", "players"].flatMap((top) =>
    readdirSync(inCheckout(top), { recursive: true, encoding: "utf8" })
      .filter((path) => /\.tsx?$/.test(path))
      .map((path) => `${top}/${path.replaceAll("\\", "/")}`)
      .map((path) =>
        [path, Deno.readTextFileSync(inCheckout(path)).replace(/^ *\*.*/gm, "")] as const
      )
  ),
);

const importsOf = (path: string) =>
  [...(SOURCES.get(path) ?? "").matchAll(/(?:from |import\(?)\s*"(\.[^"]+)"/g)].map(([, to]) =>
    join(dirname(path), to!)
  );
const EDGES = [...SOURCES.keys()].flatMap((from) => importsOf(from).map((to) => ({ from, to })));

const folderOf = (path: string) =>
  LAYERS.flat().find((folder) => path === folder || path.startsWith(`${folder}/`));
const isOfGame = (path: string) => /^lib\/(battleships|tank)\//.test(path);
const partOf = (path: string) => path.split("/")[2];
const sourcesWith = (pattern: RegExp, where: RegExp) =>
  [...SOURCES].filter(([path, text]) => where.test(path) && pattern.test(text)).map(([path]) =>
    path
  );

function pointsDown(layers: string[][], from: string | undefined, to: string | undefined) {
  const depth = (name: string | undefined) => layers.findIndex((layer) => layer.includes(name!));
  return depth(from) >= 0 && (from === to || depth(to) > depth(from));
}

Deno.test("imports point one way, so shared folders know no game, nor the games each other", () => {
  assert.ok(EDGES.length > 300);
  assert.deepEqual(
    EDGES.filter(({ from, to }) => !pointsDown(LAYERS, folderOf(from), folderOf(to))),
    [],
  );
});

Deno.test("imports point one way inside each game", () => {
  const inside = EDGES.filter(({ from, to }) => isOfGame(from) && isOfGame(to));
  assert.ok(inside.length > 100);
  assert.deepEqual(
    inside.filter(({ from, to }) => !pointsDown(GAME_LAYERS, partOf(from), partOf(to))),
    [],
  );
});

Deno.test("there is no import cycle, even of types", () => {
  const cleared = new Set<string>();
  function visit(path: string, chain: string[]) {
    assert.ok(!chain.includes(path), [...chain, path].join(" → "));
    if (cleared.has(path)) return;
    for (const next of importsOf(path)) visit(next, [...chain, path]);
    cleared.add(path);
  }
  for (const path of SOURCES.keys()) visit(path, []);
});

Deno.test("the rules of both games use no I/O, clock or randomness of their own", () => {
  assert.ok(sourcesWith(/export/, /\/rules\//).length > 20);
  const ambient = /Deno\.|Date\.now|performance\.|setTimeout|Math\.random|getRandomValues/;
  assert.deepEqual(sourcesWith(ambient, /\/rules\//), []);
});

Deno.test("only the command line names a flag", () => {
  const flags = [...SOURCES].filter(([path]) => path.startsWith("lib/cli/"))
    .flatMap(([, text]) => text.match(/(?<=ption\(\s*")--[\w-]+/g) ?? []);
  assert.ok(flags.includes("--first-coordinate"));
  // A flag alone in quotes is an argument for some other program.
  const named = new RegExp(`(?<!")(${flags.join("|")})(?![\\w-])`);
  assert.deepEqual(sourcesWith(named, /^(?!lib\/cli\/)/), []);
});

Deno.test("no exported name is declared twice, except that the tank code may reuse one", () => {
  const declaration =
    /(?<=^export (?:abstract |async )?(?:function\*?|class|interface|type|const|let) )\w+/gm;
  const names = [...SOURCES]
    .filter(([path]) => !/\/tank[/.]/.test(path))
    .flatMap(([, text]) => [...new Set(text.match(declaration))]);
  assert.ok(names.length > 500);
  assert.deepEqual(names.filter((name, index) => names.indexOf(name) !== index), []);
});

Deno.test("every property is awaited, so that its failure is its own test's", () => {
  const forgetful = readdirSync(inCheckout("tests"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".ts"))
    .filter((path) =>
      /(?<!await )fc\.assert\(/.test(Deno.readTextFileSync(inCheckout(`tests/${path}`)))
    );
  assert.deepEqual(forgetful, []);
});
