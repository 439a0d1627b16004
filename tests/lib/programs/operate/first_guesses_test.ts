import assert from "node:assert/strict";
import { commandsIn } from "../../../../lib/programs/operate/choices.ts";
import {
  isComplaint,
  isRefusalNotice,
  reflexTo,
  roleIn,
  type Situation,
  typedGuesses,
  windowGuesses,
} from "../../../../lib/programs/operate/guesses.ts";
import { ranked } from "../../../../lib/programs/operate/search.ts";
import { sortingTest, tableTest } from "../../../support/table.ts";
import { viewOf } from "../../../support/window_views.ts";

const words = (text: string) => text.split(" ");
const phrases = (text: string) => text.split(" / ");
const situationOf = (as = "client"): Situation => ({
  role: as === "server" ? as : "client",
  isConnected: as === "connected",
  commands: [],
});

tableTest("the role that words name first", roleIn, [
  ...words("Klient join connect guest unirse rejoindre beitreten verbinden entrar dial call")
    .map((word) => [word, "client"] as const),
  ...words("Server host create listen crear criar erstellen anfitrión ospita héberger créer")
    .map((word) => [word, "server"] as const),
  ["Connect to a server", "client"],
  ["Wait for a client", "server"],
  ...phrases("service / host name / call you").map((text) => [text, undefined] as const),
]);

tableTest("the first guess at a typed question", ([text, as]: readonly string[]) => {
  const lines = text!.split("\n");
  const situation = { ...situationOf(as), commands: commandsIn(lines) };
  return JSON.parse(ranked(typedGuesses({ lines }, situation))[0]!.answer);
}, [
  [["Hm"], "client"],
  [["Hm", "server"], "server"],
  [["Hm", "connected"], ""],
  [["game>"], "help"],
  [["Puerto"], "{port}"],
  [["Server port"], "{port}"],
  [["Port", "connected"], ""],
  [["Connect to"], "{host}"],
  [["IP and port"], "{host} {port}"],
  [["<host>:<port> or URL"], "{host}:{port}"],
  [["Address, or blank", "server"], ""],
  [["Address, or blank"], "{host}"],
  [["Nickname"], "Player"],
  [["Port, Enter to keep"], ""],
  [["Pick ships, or Enter for all:", "connected"], ""],
  [["Size [10]:"], ""],
  [["Hosting or joining?"], "joining"],
  [["Manually or randomly"], "randomly"],
  [["Host? (y/n)"], "n"],
  [["Host? (y/n)", "server"], "y"],
  [["Host? (y/n)", "connected"], "y"],
  [["Show the rules? (y/n)"], "n"],
  [["Place by hand? (y/n)"], "n"],
  [["Play offline? (y/n)"], "n"],
  [["Play against the computer? (y/n)"], "n"],
  [["Play against a friend? (y/n)"], "y"],
  [["Play against them? (y/n)", "connected"], "y"],
  [["1) Join by hand\n2) Join\n3) Join as a bot"], "3"],
  [["1) Join by hand\n2) Join"], "2"],
  [["1) Against the computer\n2) Hm"], "2"],
  [["1) Random\n2) Against a friend"], "2"],
  [["1) Online\n2) Random", "connected"], "2"],
  [["1) Hm\n2) Manual"], "2"],
  [["1) Manual\n2) Ready"], "2"],
  [["1) Play again\n2) Hm"], "2"],
  [["join <host> <port>\n>"], "join {host} {port}"],
  [["join <ip>:<port>\n>"], "join {host}:{port}"],
  [["start <level>\n>"], "help"],
  [["start [level]\n>"], "start"],
  [["sail to <host> on <port>\nanchor <port>\n%"], "sail to {host} on {port}"],
  [["sail to <host> on <port>\nanchor <port>\n%", "server"], "anchor {port}"],
  [["address <ip>\nlisten\n>", "server"], "listen"],
  [["Welcome. /help lists the commands."], "/help"],
  [["Ready (? for help)\n>"], "?"],
  [["Port (? for help):"], "{port}"],
  [["Type 'help' at any time.\nEnter your name"], "Player"],
  [["Type 'auto' to let the computer play, or 'manual' to play yourself."], "auto"],
  [["LISTEN ON <port>\n>", "server"], "LISTEN ON {port}"],
  [["Your orders?"], "help"],
  [["What shall we call ye?"], "Player"],
  [["Hello, client! Host a game? (y/n)", "server"], "y"],
]);

Deno.test("a command that takes an address may still be the server's", () => {
  const situation = { ...situationOf("server"), commands: commandsIn(["open <ip> <port>"]) };
  const answers = typedGuesses({ lines: [">"] }, situation).map(({ answer }) => answer);
  assert.ok(answers.includes('"open {host} {port}"'));
});

tableTest("the first guess at a window", ([parts, as]: readonly string[]) => {
  const view = viewOf(...parts!.split("; ") as [string]);
  return ranked(windowGuesses(view, situationOf(as)))[0]!.answer;
}, [
  [["Hm"], 'press "ENTER"'],
  [["Spacebar to go on"], 'press "SPACE"'],
  [["dialog: Host?; button Yes; button No"], 'click "No"'],
  [["dialog: Host?; button Yes; button No", "server"], 'click "Yes"'],
  [["dialog: Port; field; button Cancel"], 'fill 1 "{port}" + enter 1'],
  [["Hm; field; button Join"], 'fill 1 "{host}"'],
  [["Hm; field", "connected"], "enter 1"],
  [["Hm; field; field Port"], 'fill 2 "{port}"'],
  [["Hm; button Join; toggle Auto"], 'click "Auto"'],
  [["Hm; button Go; button Generate layout"], 'click "Generate layout"'],
  [["Hm; button Hm; button Commence"], 'click "Commence"'],
  [["Hm; button Join; on Auto"], 'click "Join"'],
  [["Hm; button Start; on Server"], 'click "Server"'],
  [["Hm; button Start; on Server", "server"], 'click "Start"'],
  [["Hm; button Quit; button Connect", "server"], 'click "Connect"'],
  [["Hm; button Connect", "connected"], 'press "ENTER"'],
]);

tableTest("a question that does not matter is dismissed", (prompt: string) => {
  return reflexTo({ prompt, lines: [prompt], boards: [], awaits: "answer", quietMs: 0 });
}, [
  ...phrases(
    "Press any key / Pulsa Intro / Drücke eine Taste / Weiter mit Enter ... / Enter when ready",
  )
    .map((text) => [text, '""'] as const),
  ...phrases("Press Enter or q / Port, then hit Enter / Enter to go random / Again / Go? (y/n)")
    .map((text) => [text, undefined] as const),
  ["Play against a friend? (y/n)", undefined],
  ["Rematch? (Y/N)", '"N"'],
  ["Nochmal? j/n", '"n"'],
]);

sortingTest("a complaint", isComplaint, {
  yes: [
    ...words("Invalid inválido illegal incorrect error erreur Fehler ungültig wrong unknown bad"),
    ...words(
      "unrecognised sorry oops nope already overlaps usage expected cannot won't nicht impossible",
    ),
    ...phrases("try again / out of range / off the board / must fit / connect first. / no such"),
    "That needs a direction",
  ],
  no: phrases("badge / first shot / note / no / fitting / Your Tug needs a position"),
});
sortingTest("a notice that refuses", (parts: string) => {
  return isRefusalNotice(viewOf(...parts.split("; ") as [string]));
}, {
  yes: ["dialog: You need a Tug; button OK", `dialog: ${"Bad ".padEnd(100, ".")}; button OK`],
  no: [
    "Bad; button OK",
    "dialog: Good; button OK",
    "dialog: Bad; button OK; button No",
    `dialog: ${"Bad ".padEnd(101, ".")}; button OK`,
  ],
});
