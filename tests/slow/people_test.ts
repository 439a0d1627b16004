// Real consoles and windows. The guessing itself is tried in tests/lib/battleships/operate.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { dirname } from "node:path";
import { sandboxObstacle } from "../../lib/programs/sandbox/sandbox.ts";
import expected from "../samples/people.json" with { type: "json" };
import { PATIENT } from "../support/checker.ts";
import { inCheckout, scratchPath } from "../support/files.ts";
import { run, runWithInput } from "../support/program.ts";
import { folderOf } from "../support/students.ts";
import { terminalTest } from "../support/terminal.ts";
import { findTool } from "../support/tools.ts";

// Most of these programs have port 3333 built in, so each needs a network of its own.
const hasSandbox = Deno.build.os === "linux" && findTool("bwrap") && !await sandboxObstacle();
const ignore = !hasSandbox || !["javac", "Xvfb", "python3", "gcc"].every((name) => findTool(name));

const read = (path: string) => Deno.readTextFileSync(inCheckout(path));
const sample = (name: string) => inCheckout(`tests/samples/people/${name}`);

function classOf(students: Record<string, string>) {
  const folder = dirname(scratchPath("class"));
  for (const [name, from] of Object.entries(students)) {
    cpSync(from, `${folder}/${name}`, { recursive: true });
  }
  return folder;
}

type Case = { id: string; verdict: string };
const failedIn = (cases: Case[]) =>
  cases.filter(({ verdict }) => verdict === "fail").map(({ id }) => id);

/** A lone Tug's player, which asks for each shot as x and y. */
const asking = (question: string, before = "") =>
  read("tests/samples/class_v1/ann.py")
    .replace("send(10, shots % 10, shots // 10)", `send(10, *map(int, ${question}.split()))`)
    .replace("import sys\n", `import sys\n${before}\n`);

for (
  const [name, role] of [
    ["console-c", "server"],
    ["console-two-ends", "client"],
    ["swing-buttons", "server"],
    ["swing-painted", "client"],
    ["awt-text-field", "client"],
  ] as const
) {
  Deno.test(`${name} is operated as a ${role}, and gets its own verdicts`, { ignore }, async () => {
    const { json } = await run("check", sample(name), "--role", role, "--json", ...PATIENT);
    const [{ cases, recipe, error }] = json();
    assert.equal(error, undefined);
    assert.deepEqual(failedIn(cases), expected.failures[name]);
    assert.match(recipe, /each turn\]\n.*\{x:/s);
  });
}

/** A Swing client with a lone Tug on A1 and B1. `parts` adds the controls that call `fire`. */
const windowWith = (parts: string) =>
  folderOf({
    "Game.java":
      `import java.awt.event.*; import java.io.*; import java.net.*; import javax.swing.*;
public class Game {
  static volatile boolean isOurTurn;
  static Socket socket;
  static void send(int... body) {
    var frame = new byte[body.length + 3];
    frame[0] = 5; frame[1] = (byte) body.length; frame[frame.length - 1] = 6;
    for (int n = 0; n < body.length; n++) frame[n + 2] = (byte) body[n];
    try { socket.getOutputStream().write(frame); } catch (IOException e) { System.exit(1); }
  }
  static void fire(int x, int y) {
    if (!isOurTurn) return;
    isOurTurn = false;
    send(10, x, y);
  }
  public static void main(String[] args) throws Exception {
    socket = new Socket(args[0], Integer.parseInt(args[1]));
    var frame = new JFrame("Game");
    var panel = new JPanel();
    ${parts}
    frame.add(panel);
    frame.pack();
    frame.setVisible(true);
    var in = socket.getInputStream();
    var shots = new java.util.HashSet<Integer>();
    while (in.read() == 5) {
      var body = in.readNBytes(in.read() + 1);
      if (body[0] == 10) {
        int x = body[1], y = body[2], cell = 10 * y + x;
        if (!shots.add(cell)) send(11, x, y);
        else if (cell > 1) send(12, x, y);
        else if (!shots.contains(1 - cell)) send(13, x, y);
        else { send(15, x, y, 16, 0, 1, 0, 0); break; }
      }
      isOurTurn = body[0] == 10 || body[0] == 7 && body[1] == 8;
    }
    System.exit(0);
  }
}`,
  });

for (
  const [name, parts, rule] of [
    [
      "a table is double-clicked, if it says so",
      `var table = new JTable(10, 10);
      table.setEnabled(false);
      table.addMouseListener(new MouseAdapter() {
        public void mouseClicked(MouseEvent e) {
          var at = e.getPoint();
          if (e.getClickCount() == 2) fire(table.columnAtPoint(at), table.rowAtPoint(at));
        }
      });
      panel.add(new JLabel("Double-click to fire"));
      panel.add(table);`,
      /=> double-click grid 1 at \{x:0\},\{y:0\}/,
    ],
    [
      "a field takes Enter, and a cell is named as the board in a text area shows",
      `var map = new JTextArea("  A B C D E F G H I J\\n1 . . . . . . . . . .");
      var target = new JTextField(4);
      target.addActionListener(e -> {
        var cell = target.getText();
        fire(cell.charAt(0) - 'A', Integer.parseInt(cell.substring(1)) - 1);
      });
      for (var part : new JComponent[] {map, new JLabel("Target"), target}) panel.add(part);`,
      /^(?![^]*fill 1 "\d)[^]*=> fill 1 "\{x:A\}\{y:1\}"/,
    ],
  ] as const
) {
  Deno.test(name, { ignore }, async () => {
    const flags = ["--only", "start.player", "--trace", ...PATIENT];
    const { code, stdout, stderr } = await run("check", windowWith(parts), ...flags);
    assert.equal(code, 0, stdout);
    assert.match(stdout + stderr, rule);
  });
}

Deno.test("a program that needs a terminal is given one", { ignore }, async () => {
  const project = folderOf({
    "game.py": asking('input("Fire at (x y): ")', "assert sys.stdin.isatty()"),
  });
  const { code, stdout } = await run("check", project, "--only", "attacking", ...PATIENT);
  assert.equal(code, 0, stdout);
});

Deno.test(
  "what we cannot operate has no mark, until its recipe is written",
  { ignore },
  async () => {
    const spell = 'input("Spell? ").split("zap ")[1]';
    const students = classOf({
      spells: folderOf({ "game.py": asking(spell) }),
      tk: folderOf({ "game.py": asking(spell, "import tkinter\ntkinter.Tk().mainloop()") }),
    });
    const out = scratchPath("marks");
    const graded = async () => {
      const flags = ["--role", "client", "--out", out, "--json", ...PATIENT];
      const { code, json } = await run("grade", students, ...flags);
      assert.equal(code, 2);
      return json()[0].students.map(({ status, mark }: Record<string, unknown>) => [status, mark]);
    };
    const unmarked = ["needs-a-person", null];
    assert.deepEqual(await graded(), [unmarked, unmarked]);
    assert.match(Deno.readTextFileSync(`${out}/students/spells.html`), /Spell\?/);

    Deno.mkdirSync(`${out}/students/spells`, { recursive: true });
    const recipe = '[client, each turn]\r\nSpell? => "zap {x:0} {y:0}"\r\n';
    Deno.writeTextFileSync(`${out}/students/spells/recipe.txt`, recipe);
    assert.deepEqual(await graded(), [["correct", 100], unmarked]);
    assert.equal(Deno.readTextFileSync(`${out}/students/spells/recipe.txt`), recipe);
  },
);

Deno.test("a tournament leaves out a program that has no AI", { ignore }, async () => {
  const students = classOf({
    bot: folderOf({ "game.py": read("tests/samples/class_v1/ann.py") }),
    typed: sample("console-python"),
  });
  const flags = ["--games", "1", "--sandbox", "--json", ...PATIENT];
  const [{ standings, unplayable }] = (await run("tournament", students, "ai:hunt", ...flags))
    .json();
  assert.equal(standings.length, 2);
  assert.match(`${unplayable[0].name}: ${unplayable[0].reason}`, /^typed: It has no AI/);
});

const TYPED = folderOf({ "game.py": asking('input("Fire at (x y): ")') });
const SHOTS = Array.from({ length: 60 }, (_, n) => `${n % 10} ${Math.floor(n / 10)}\n`).join("");
const AGAINST_A_TUG = ["--opponent", `script:${inCheckout("examples/moves.txt")}`];

terminalTest("play hands the keyboard to a program that has no AI", async (terminal) => {
  terminal.start(["play", "--player", TYPED, ...AGAINST_A_TUG, "--seed", "1"]);
  await terminal.sees(/Fire at \(x y\):/);
  terminal.press("7 8", "Enter");
  await terminal.sees(/You fire at H9[^]*Fire at/);
  terminal.press("C-c");
  await terminal.sees(/exited with/);
});

Deno.test("a teacher's games by hand go into the marks", { ignore }, async () => {
  const students = classOf({ typed: TYPED, essay: folderOf({ "report.txt": "" }) });
  const flags = ["--role", "client", "--out", scratchPath("marks"), "--json", ...PATIENT];
  const byHand = await runWithInput(SHOTS, "grade", students, "--by-hand", "typed", ...flags);
  assert.match(byHand.stderr, /Have the program play as the client/);
  const later = await run("grade", students, ...flags);
  assert.deepEqual(later.json()[0].students, byHand.json()[0].students);
});

Deno.test(
  "by hand too, a role that this machine cannot try is not missing",
  { ignore },
  async () => {
    const server = `import socket, sys
if "client" not in sys.argv:
    import library_for_the_server
    socket.create_server(("", 3333)).accept()
sys.argv.remove("client")
`;
    const project = folderOf({
      "game.py": server + asking('input("Fire at (x y): ")'),
      "requirements.txt": "library_for_the_server",
    });
    const flags = ["--by-hand", "--role", "both", "--json", ...PATIENT];
    const [{ status }] = (await runWithInput(SHOTS, "check", project, ...flags)).json();
    assert.equal(status, "not-tried");
  },
);

Deno.test(
  "a program that wants odd arguments has no mark until its recipe gives them",
  { ignore },
  async () => {
    const guard = 'import sys\nif sys.argv.pop(1) != "unleash": sys.exit("Say the word.")\n';
    const files = {
      "game.py": read("tests/samples/class_v1/ann.py").replace("import sys\n", guard),
    };
    const statusOf = async (project: string, ...flags: string[]) =>
      (await run("check", project, "--role", "client", "--json", ...flags, ...PATIENT)).json()[0]
        .status;
    assert.equal(await statusOf(folderOf(files)), "needs-a-person");
    assert.equal(await statusOf(folderOf(files), "--by-hand"), "needs-a-person");
    const recipe = "[client]\nstart: game.py  unleash {host} {port}\n";
    assert.equal(await statusOf(folderOf({ ...files, "recipe.txt": recipe })), "correct");
  },
);

Deno.test("a tank client's Join button is pressed", { ignore }, async () => {
  const window = `var frame = new javax.swing.JFrame("Tanks");
    var join = new javax.swing.JButton("Join");
    var pressed = new java.util.concurrent.Semaphore(0);
    join.addActionListener(event -> pressed.release());
    frame.add(join);
    frame.pack();
    frame.setVisible(true);
    pressed.acquireUninterruptibly();
    try (Socket`;
  const project = folderOf({
    "TankBot.java": read("examples/TankBot.java").replace("try (Socket", window),
  });
  const flags = ["--only", "driving.pile", "--startup-timeout", "90", "--json"];
  const [{ result, recipe }] = (await run("tank", "check", project, ...flags)).json();
  assert.equal(result, "pass");
  assert.match(recipe, /click "Join"/);
});
