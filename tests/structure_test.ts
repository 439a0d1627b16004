import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { inCheckout } from "./support/files.ts";

/** From the top down. A folder may import only from the layers below its own. */
const LAYERS = [
  ["lib/cli", "lib/mod.ts"],
  ["lib/arena", "lib/check", "players"],
  ["lib/engine", "lib/terminal", "lib/web"],
  ["lib/battleships", "lib/tank"],
  ["lib/common"],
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
const folderOf = (path: string) => LAYERS.flat().find((folder) => path.startsWith(folder))!;
const layerOf = (path: string) => LAYERS.findIndex((layer) => layer.includes(folderOf(path)));

Deno.test("imports point one way", () => {
  const edges = [...SOURCES.keys()].flatMap((from) => importsOf(from).map((to) => ({ from, to })));
  assert.ok(edges.length > 300);
  assert.deepEqual(
    edges.filter(({ from, to }) => folderOf(from) !== folderOf(to) && layerOf(to) <= layerOf(from)),
    [],
  );
});

Deno.test("the rules of both games use no I/O, clock or randomness of their own", () => {
  const rules = [...SOURCES].filter(([path]) => /^lib\/(battleships|tank)\//.test(path));
  assert.ok(rules.length > 20);
  assert.deepEqual(
    rules.filter(([, text]) => /Deno\.|Date\.now|performance\.|setTimeout|Math\.random/.test(text))
      .map(([path]) => path),
    [],
  );
});
