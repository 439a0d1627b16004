import assert from "node:assert/strict";
import { answersTo, Typist } from "../../../lib/programs/prompts.ts";

/** A prompt, and the first answer as a client and as a server. With one answer, it is for both. */
const PROMPTS: [string, string?, string?][] = [
  ["Server or client? (s/c) ", "c", "s"],
  ["Run as Client or Server [C/S]: ", "c", "s"],
  ["Server or client? (1/2)\n", "2", "1"],
  ["Mode (server/client): ", "client", "server"],
  ["Do you want to host or join? ", "join", "host"],
  ["Are you the host or the client?\n> ", "client", "host"],
  ["Type 'server' or 'client'\n", "client", "server"],
  ["(H)ost or (J)oin? ", "j", "h"],
  ["[s]erver, [c]lient: ", "c", "s"],
  ["=== BATTLESHIPS ===\n1. Host a game\n2. Join a game\n3. Quit\n> ", "2", "1"],
  ["1) Connect to a server\n2) Wait for a client as the server\nChoice: ", "1", "2"],
  ["[1] Start server on port 3333\n[2] Connect to an IP address\n", "2", "1"],
  ["Battleships v1.0\n0 - Client\n1 - Server\nSelect: ", "0", "1"],
  ["a) Create game\nb) Join game\n", "b", "a"],
  ["Enter 1 for server, 2 for client: ", "2", "1"],
  ["Press 's' to host or 'c' to connect", "c", "s"],
  ["Server (1) or client (2)? ", "2", "1"],
  ["server = 0, client = 1\n", "1", "0"],
  ["To host press 1, to join press 2", "2", "1"],
  ["Are you the server? (y/n) ", "n", "y"],
  ["Host a game? [Y/n] ", "n", "y"],
  ["Connect to a server? (yes/no)", "yes", "no"],
  ["Wait for a client to connect? (y/n)", "n", "y"],
  ["Is this the server (true/false)? ", "false", "true"],
  ["Are you hosting?\n", "n", "y"],
  ["Let the AI play? (y/n)", "y"],
  ["Place your ships manually? (y/n)", "n"],
  ["Show the instructions? (y/n)", "n"],
  ["1. Human\n2. Computer\n", "2"],
  ["Human or AI? ", "ai"],
  ["Place ships: (m)anual or (r)andom? ", "r"],
  ["1. Play against the computer\n2. Play over the network\n", "2"],
  ["1. Play\n2. Help\n3. Quit\n", "1"],
  ["Host: ", "{host}"],
  ["Host to connect to: ", "{host}"],
  ["Enter the server's IP address\n", "{host}"],
  ["Server name [localhost]: ", "{host}"],
  ["Hostname or IP? ", "{host}"],
  ["Enter the host (e.g. 127.0.0.1): ", "{host}"],
  ["Address to join, or leave blank to host: ", "{host}", ""],
  ["Starting as a client of a server.\nPort (default 3333): ", "{port}"],
  ["Server port: ", "{port}"],
  ["Enter IP and port: ", "{host} {port}"],
  ["Connect to (host:port): ", "{host}:{port}"],
  ["Welcome, client or server!\nWhat is your name? ", "Player"],
  ["Username: ", "Player"],
  ["Press ENTER to start", ""],
  ["Board size [10]: ", ""],
  ["Choose a mode: ", "client", "server"],
  ["", "client", "server"],
  ["Password: "],
  ["Your shot (x y): "],
];

Deno.test("the usual questions get the usual answers, and others get none", () => {
  const first = (
    prompt: string,
  ) => [prompt, answersTo(prompt, "client")[0], answersTo(prompt, "server")[0]];
  assert.deepEqual(
    PROMPTS.map(([prompt]) => first(prompt)),
    PROMPTS.map(([prompt, client, server = client]) => [prompt, client, server]),
  );
});

Deno.test("a question that is asked again, or in a later attempt, gets its next answer", () => {
  const typist = new Typist("client", 0);
  for (const before of ["", "Try again.\n"]) typist.answer(`${before}Server or client? `);
  assert.deepEqual(typist.typed, ["client", "c"]);

  const attempts = [0, 1].map((attempt) => {
    const typist = new Typist("client", attempt);
    return [typist.answer("Name: "), typist.answer("IP and port: "), typist.hasAlternative];
  });
  assert.deepEqual(attempts, [["Player", "{host} {port}", true], [
    "Player",
    "{host}:{port}",
    false,
  ]]);
});

Deno.test("silent questions are taken in the usual order, and endless ones are given up", () => {
  const silent = new Typist("client", 0);
  assert.deepEqual([1, 2, 3, 4].map(() => silent.answer("")), [
    "client",
    "{host}",
    "{port}",
    undefined,
  ]);
  const endless = new Typist("server", 0);
  while (endless.answer("Port: ") !== undefined) assert.ok(endless.typed.length < 20);
});
