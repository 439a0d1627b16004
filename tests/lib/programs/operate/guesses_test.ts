import assert from "node:assert/strict";
import { actionsIn } from "../../../../lib/programs/operate/actions.ts";
import { commandsIn, yesOrNoIn } from "../../../../lib/programs/operate/choices.ts";
import {
  isRefusalNotice,
  reflexTo,
  typedGuesses,
  windowGuesses,
} from "../../../../lib/programs/operate/guesses.ts";
import { numbered, printedWording } from "../../../../lib/programs/operate/question.ts";
import { ranked } from "../../../../lib/programs/operate/search.ts";
import { questionIn, viewOf } from "../../../support/window_views.ts";

/** A prompt, and the first answer as a client and as a server. With one answer, it is for both. */
const PROMPTS: [string, string?, string?][] = [
  ["Server or client? (s/c) ", "c", "s"],
  ["Run as Client or Server [C/S]: ", "C", "S"],
  ["Server or client? (1/2)\n", "2", "1"],
  ["Mode (server/client): ", "client", "server"],
  ["Do you want to host or join? ", "join", "host"],
  ["Are you the host or the client?\n> ", "client", "host"],
  ["Type 'server' or 'client'\n", "client", "server"],
  ["(H)ost or (J)oin? ", "J", "H"],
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
  ["Host a game? [Y/n] ", "n", "Y"],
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
  ["1 - Server (human)\n2 - Client (human)\n3 - Server (bot)\n4 - Client (bot)\n", "4", "3"],
  ["║ 1. Crear partida ║\n║ 2. Unirse ║\nOpción: ", "2", "1"],
  ["¿Eres el servidor? (s/n)", "n", "s"],
  ["Type 'help' for commands\n> ", "help"],
  ["  host [port]   wait\n  join <ip>   call\n  quit\n> ", "join {host}", "host {port}"],
  ["Commands: listen, connect <host> <port>, quit\n> ", "connect {host} {port}", "listen"],
  ["Pick a fleet: small, medium or large\n", "large"],
  ["Play again? (y/n) ", "n"],
];

function firstAnswer(prompt: string, role: "client" | "server") {
  const question = { ...printedWording(prompt), awaits: "answer", quietMs: 0 } as const;
  const situation = { role, isConnected: false, commands: commandsIn(question.lines) };
  return actionsIn(
    reflexTo(question) ?? ranked(typedGuesses(question, situation))[0]!.answer,
  )[0]![1];
}

Deno.test("the usual questions get the usual answers first", () => {
  assert.deepEqual(
    PROMPTS.map((
      [prompt],
    ) => [prompt, firstAnswer(prompt, "client"), firstAnswer(prompt, "server")]),
    PROMPTS.map(([prompt, client, server = client]) => [prompt, client, server]),
  );
});

/** A window, and the first two things done in it as a client. */
const WINDOWS: [Parameters<typeof viewOf>, string[]][] = [
  [["dialog: Be the server?", "button Yes", "button No"], ['click "No"', 'click "Yes"']],
  [["dialog: Server IP:", "field", "button OK", "button Cancel"], ['fill 1 "{host}" + click "OK"']],
  [["Battleships", "button Host", "field Address", "button Join"], [
    'fill 1 "{host}"',
    'click "Join"',
  ]],
  [["Role", "on Server", "toggle Client", "button Start"], ['click "Client"', 'click "Start"']],
  [["Role", "on Host the game", "button Go"], ['click "Host the game"', 'click "Go"']],
  [["Fleet", "button Aircraft Carrier", "button Random", "button Quit"], ['click "Random"']],
  [["Press SPACE to start"], ['press "SPACE"']],
];

Deno.test("in a window, fields and settings come before the buttons that use them", () => {
  for (const [parts, expected] of WINDOWS) {
    const guesses = windowGuesses(viewOf(...parts), {
      role: "client",
      isConnected: false,
      commands: [],
    });
    assert.deepEqual(
      ranked(guesses).slice(0, expected.length).map(({ answer }) => answer),
      expected,
    );
  }
});

Deno.test("a message is dismissed and another game declined, but a real choice is left", () => {
  const reflex = (...parts: Parameters<typeof viewOf>) => reflexTo(questionIn(viewOf(...parts)));
  assert.equal(reflex("dialog: You win!", "button OK"), 'click "OK"');
  assert.equal(reflex("dialog: Play again?", "button Yes", "button No"), 'click "No"');
  assert.equal(reflex("dialog: Fire at B7?", "button Yes", "button No"), undefined);
  assert.equal(reflex("Welcome", "button Start"), undefined);
  assert.ok(isRefusalNotice(viewOf("dialog: You need a Tug!", "button OK")));
  assert.ok(!isRefusalNotice(viewOf("dialog: You sank a Tug!", "button OK")));
});

Deno.test("yes and no are answered in the words offered, and a choice is no such question", () => {
  const questions = {
    "Again? (Y/n)": "Y y | n",
    "Rejouer ? [oui|non]": "oui | non",
    "Ready, true or false:": "true | false",
    "Would you like a hint?": "y yes true | n no false",
    "Do you host or join?": undefined,
    "Play any/none": undefined,
  };
  for (const [line, expected] of Object.entries(questions)) {
    const ways = yesOrNoIn(line);
    assert.equal(ways && `${ways.yes.join(" ")} | ${ways.no.join(" ")}`, expected, line);
  }
});

Deno.test("a prompt is the last line with words, without colours, boards or rules", () => {
  const prompts = {
    "\x1b[1mFire:\x1b[0m\r\n  ABCDEFGHIJ\n1 ~~XX~~oo~~\n==========\n": "Fire:",
    "Fire:\n(0-9, 0-9) >": "(0-9, 0-9) >",
    "Wait\r1..2": "1..2",
    [`Well now ${"go ".repeat(13)}`]: `now${" go".repeat(13)}`,
  };
  for (const [output, prompt] of Object.entries(prompts)) {
    assert.equal(printedWording(output).prompt, prompt);
  }
});

Deno.test("a disabled field keeps its number, so that a recipe's numbers hold", () => {
  const field = { kind: "field", label: "", value: "", isEnabled: true, isOn: false } as const;
  const controls = [{ ...field, isEnabled: false }, { ...field, kind: "button" as const }, field];
  const fields = numbered({ isDialog: false, lines: [], controls, picture: 0 }, "field");
  assert.deepEqual(fields.map(({ number }) => number), [2]);
});
