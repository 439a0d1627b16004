import assert from "node:assert/strict";
import { likeliest, rankOf, roleOf } from "../../../lib/programs/build/ranking.ts";

Deno.test("files are tried in the order that their names suggest", () => {
  const files = [
    "Client.java",
    "src/Client.java",
    "Server.java",
    "Main.java",
    "Game.java",
    "client/Board.java",
    "Board.java",
    "src/old/Client.java",
    "ClientGUI.java",
    "ClientTest.java",
    "tests/Main.java",
  ];
  assert.deepEqual(files.toReversed().sort((a, b) => rankOf(a) - rankOf(b)), files);
});

Deno.test("a socket makes a file likelier, and a window less so", () => {
  assert.ok(rankOf("a.py", "import socket") < rankOf("a.py"));
  assert.ok(rankOf("a.py", "import socket, tkinter") > rankOf("a.py"));
});

Deno.test("a role comes from the nearest name that gives one", () => {
  const files = [
    "server/Client.java",
    "server/Main.java",
    "client/ClientServer.java",
    "Observer.java",
  ];
  assert.deepEqual(files.map(roleOf), ["client", "server", undefined, undefined]);
});

Deno.test("the eight likeliest are kept, with up to four entry points past them", () => {
  const kept = (files: string[]) =>
    likeliest(files.map((file, rank) => ({ file, rank })).reverse()).map(({ file }) => file);
  const others = [..."abcdefghi"].map((name) => `${name}.py`);
  const mains = [..."abcde"].map((folder) => `${folder}/main.py`);
  assert.deepEqual(kept([...others, ...mains]), [...others.slice(0, 8), ...mains.slice(0, 4)]);
});
