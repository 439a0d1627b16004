import assert from "node:assert/strict";
import { splitCommand } from "../../../../lib/programs/command_line.ts";
import { actionsIn, withPoint } from "../../../../lib/programs/operate/actions.ts";
import { commandsIn, menuIn, yesOrNoIn } from "../../../../lib/programs/operate/choices.ts";
import { printedWording, promptKey } from "../../../../lib/programs/operate/question.ts";
import { attempts } from "../../../../lib/programs/operate/search.ts";
import {
  argumentForms,
  hasCallsFor,
  interfaceIn,
  readsArguments,
} from "../../../../lib/programs/source_hints.ts";
import { orMessage, sortingTest, tableTest } from "../../../support/table.ts";

tableTest("the choices of a menu", (text: string) => {
  return menuIn(text.split("\n")).map(({ key, words }) => `${key}=${words.trim()}`).join(" ");
}, [
  ["1) Host\n10. Join", "1=Host 10=Join"],
  ["| [h] Host\n| j - Join", "h=Host j=Join"],
  ["Press 1 to host\nType 'j' for joining", "1=host j=joining"],
  ["1 Host\n2 Join", "1=Host 2=Join"],
  ["1) Host", ""],
  ["(S)erver or [j]oin", "S=Server j=join"],
  ["s(erver) or c(lient)", "s=server c=client"],
  ["Choose 1) Host 2) Join", "1=Host 2=Join"],
  ["Mode: 1 pour serveur 2 pour client", "1=pour serveur 2=pour client"],
  ["Server (1) or client (2)", "1=Server 2=or client"],
  ["server = 1; client = 2", "1=server 2=client"],
  ["Mode (host/join)", "host=host join=join"],
  ["Mode: small, medium or large", "small=small medium=medium large=large"],
  ["Server or client? [c|s]", "c=client s=Server"],
  ["Host a game or join? 1/2", "1=Host 2=join"],
  ["? s or x", "s=server x=x"],
  ["Ready (y/n)", ""],
]);

tableTest("the commands of a help text", (text: string) => {
  return commandsIn(text.split("\n")).map((it) => `${it.key} ${it.parameters}`.trim()).join("; ");
}, [
  ["fire <x> <y>   shoot", "fire <x> <y>"],
  ["* /join HOST [port] - play", "/join HOST [port]"],
  ["place row col h/v", "place row col h/v"],
  ["map\nundo", ""],
  ["map\nundo: go back\nQUIT", "map; undo; QUIT"],
  ["undo, map, ready", "undo; map; ready"],
  ["Commands are: map | undo | quit", "map; undo; quit"],
  ["Usage: fire x,y; quit", "fire x,y; quit"],
  ["To shoot, type fire <x> <y>.", "fire <x> <y>"],
  ["Say 'ready' or `fire <x>` now", "ready; fire <x>"],
  ["it's Ann's turn", ""],
  ["| put <ship> at <cell> facing <h|v>   |", "put <ship> at <cell> facing <h|v>"],
  ["/host PORT, /join HOST PORT, /map", "/host PORT; /join HOST PORT; /map"],
  ["Try /help, or ? for a list", "/help; ?"],
  ["Saved in /tmp/game, h/v? to go", ""],
]);

tableTest("the ways to say yes and no", (line: string) => {
  const found = yesOrNoIn(line);
  return found && `${found.yes}/${found.no}`;
}, [
  ["Go? [Y/n]", "Y,y/n"],
  ["Go? yes or NO", "yes/NO,no"],
  ["oui | non", "oui/non"],
  ["sí/no", "sí/no"],
  ["ja/nein", "ja/nein"],
  ["sim/não", "sim/não"],
  ["1=yes 0=no", "1/0"],
  ["2 for yes, or 3 for no", "2/3"],
  ["> Play again? ", "y,yes,true/n,no,false"],
  ["Are you ready?", "y,yes,true/n,no,false"],
  ["Are you host or guest?", undefined],
  ["Are you ready", undefined],
  ["day/night", undefined],
]);

tableTest("a prompt is the last line that is no drawing", (text: string) => {
  return printedWording(text).prompt;
}, [
  ["a\r\x1b[1m  b   c \x1b[0m\n\n", "b c"],
  ["a\n---------", "---------"],
  ["a\n----------", "a"],
  ["a\n--------->", "--------->"],
  ["a\n1 XX.oo.SH..", "a"],
  ["a\n  ABCDEFGHIJ", "a"],
  ["a\n---- go ----", "---- go ----"],
  [`first${" go".repeat(14)}`, "go ".repeat(14).trim()],
]);

tableTest("numbers, cells, case and spaces do not make another question", promptKey, [
  ["Shot 12 at J10", "shot#at#"],
  ["K1", "k1"],
]);

tableTest("an answer is read into actions", orMessage(actionsIn), [
  ['"a + \\"b\\"\\t" + ""', [["type", 'a + "b"\t'], ["type", ""]]],
  ['fill 12 "a" + enter 1', [["fill", "12", "a"], ["enter", "1"]]],
  ['press "A"+click "B"', [["press", "A"], ["click", "B"]]],
  ["click grid 1 at -1, {y:-1}", [["grid", "1", "-1", "{y:-1}"]]],
  ["double-click grid 1 at 2,3", [["double-grid", "1", "2", "3"]]],
  ["right-click grid 2 at {x:0},3", [["right-grid", "2", "{x:0}", "3"]]],
]);
tableTest("a point is filled in", (form: string) => withPoint(form, { x: 2, y: 9 }), [
  ["{x:A}{y:1}", "C10"],
  ["{y:a} {x:-1} {x:0}", "j 1 2"],
  ["{x:B}", "{x:B}"],
]);

Deno.test("the next attempt changes the latest answer first, and none is made twice", () => {
  const order = (progressOf: (answers: string) => number) => {
    const made = [];
    for (const attempt of attempts()) {
      made.push(attempt.pick("1", ["a", "b"]) + attempt.pick("2", ["x", "y", "z"]));
      attempt.progress = progressOf(made.at(-1)!);
    }
    return made.join(" ");
  };
  assert.equal(order(() => 0), "ax ay az bx by bz");
  assert.equal(order((answers) => Number(answers === "ay")), "ax ay az by bx bz");
});

const split = (text: string) => text.split(" | ");

sortingTest("source that listens", (text: string) => hasCallsFor("server", text), {
  yes: split("ServerSocket | createServer | create_server | start_server | socketserver | bind ("),
  no: split("unbind( | listener | Socket("),
});
sortingTest("source that connects", (text: string) => hasCallsFor("client", text), {
  yes: split("new Socket ( | SocketChannel.open | open_connection( | createSocket"),
  no: split("new ServerSocket( | socket.Socket( | connected"),
});
sortingTest("source that reads its arguments", readsArguments, {
  yes: [
    "",
    ...split("argv[1] | sys.argv | from sys import argv | argparse | getopt | import typer"),
    ...split('Deno.args | parseArgs | yargs | $1 | "${@}" | main(String a[]) throws E { a.length'),
  ],
  no: split("main(String[] args) { go(); } | int main(void) { void f(); } | $2"),
});

tableTest("how its user works it", (text: string) => {
  return Object.values(interfaceIn(text)).filter(Boolean).join(" ");
}, [
  ["print(1)", ""],
  ...split("System.in | input( | sys.stdin | scanf | getchar | cin | prompt")
    .map((text) => [text, "true"] as const),
  ...split("System.console( | isatty | a.isTTY | /dev/tty | getpass | termios | curses")
    .map((text) => [text, "silent true"] as const),
  ...split("javax.swing | new Frame | extends java.awt.Frame")
    .map((text) => [text, "java true"] as const),
  ...split("import javafx; javax.swing | from PyQt5 | import customtkinter | #include <SDL")
    .map((text) => [text, "other true"] as const),
  ["new FrameReader; System.init; import wxyz", ""],
]);

tableTest(
  "the first arguments to try",
  ([role, source]: readonly ["client" | "server", string]) => {
    return argumentForms(role, source).slice(0, 3).map((form) => form.join(" "));
  },
  [
    [["client", "x"], ["", "{host} {port}"]],
    [["server", "x"], ["", "{port}"]],
    [["client", "$1"], ["{host} {port}", "{host}", ""]],
    [["client", "$1 'c' 'join'"], ["{host} {port}", "join {host} {port}", "join {host}"]],
    [["client", "$1 '--ip' '-p'"], ["--ip {host} -p {port}", "{host} {port}", "{host}"]],
    [["client", "$1 'host' 'guest'"], ["{host} {port}", "guest {host} {port}", "guest {host}"]],
    [["server", "$1 'servidor'"], ["servidor {port}", "servidor {host} {port}", "servidor"]],
    [["server", "$1 '--create'"], ["--create {port}", "--create {host} {port}", "--create"]],
    [["client", "$1 '--port'"], ["{host} --port {port}", "--port {port}", "{host} {port}"]],
    [["server", "$1 '--ip' '--port'"], ["--port {port}", "{port}", "{host} {port}"]],
    [["server", "$1 '--role' 's'"], ["--role s {port}", "--role s {host} {port}", "--role s"]],
    [["server", "$1 Usage: [join|serve]"], ["serve {port}", "serve {host} {port}", "serve"]],
    [["server", "$1 Usage: a host port"], ["{port}", "{host} {port}", ""]],
  ],
);

tableTest("a command is split as on Windows", orMessage((it: string) => splitCommand(it, true)), [
  ['C:\\a "b c"d "" "e""f"', ["C:\\a", "b cd", "", 'e"f']],
  ["'a b' it's", ["a b", "it's"]],
  ['a "b', 'Cannot read the command "a "b": a quote is not closed.'],
]);
