import assert from "node:assert/strict";
import { scratchFile } from "../support/files.ts";
import { RawPeer } from "../support/peer.ts";
import { terminalTest } from "../support/terminal.ts";

const PLAY = ["play", "--opponent", `script:${scratchFile("m.txt", "tug B2 across\nJ1 J2 J3 J4")}`];

terminalTest("a full-screen game is played with arrows and typed cells", async (terminal) => {
  terminal.start(PLAY);
  await terminal.sees(/>\+< \+ {2}\+ {2}\+ {2}\+/);
  assert.ok(terminal.isFullScreen);
  terminal.press("r", "Enter", "done", "Enter");
  await terminal.sees(/has no Tug/);
  terminal.press("a8", "Enter");
  await terminal.sees(/>!<[^]*runs off the board/);
  terminal.press("tug C1 across", "Enter", "Tab", "Tab", "Tab", "Tab", "Enter");
  await terminal.sees(/Your turn[^]* 1 {2}A {2}\. {2}T {2}T[^]* 5 {2}A/);
  terminal.press("a1", "Right", "Down", "Enter");
  await terminal.sees(/You fire at B2: hit[^]*They fire/);
  terminal.press("?", "Enter");
  await terminal.sees(/>X< 9[^]*already fired at B2/);
  terminal.press("c2", "Enter");
  await terminal.sees(/You win in 2 shots[^]*Play again/);
  terminal.press("y");
  await terminal.sees(/Dockyard/);
  terminal.press("n", "Enter", "b2", "Enter", "c2", "Enter");
  await terminal.sees(/Play again/);
  terminal.press("n");
  await terminal.exitsRestored(0);
  assert.match(terminal.text, /You win in 2 shots/);
});

for (const [ending, status] of [["q", 1], ["C-c", 130], ["C-d", 1], ["SIGTERM", 143]] as const) {
  terminalTest(`the terminal is restored after ${ending}`, async (terminal) => {
    terminal.start(PLAY);
    await terminal.sees(/Dockyard/);
    if (ending === "SIGTERM") terminal.kill(ending);
    else terminal.press(ending);
    await terminal.exitsRestored(status);
  });
}

terminalTest("a peer's error restores the terminal and stays on it", async (terminal) => {
  const { port, accepted } = RawPeer.listen();
  terminal.start(["join", `127.0.0.1:${port}`, "--games", "1"]);
  const peer = await accepted;
  await terminal.sees(/Dockyard/);
  await peer.send("172 237");
  await terminal.exitsRestored(1);
  assert.match(terminal.text, /172 237/);
  peer.close();
});

terminalTest(
  "a small window stacks the boards or asks for room, then recovers",
  async (terminal) => {
    terminal.start([...PLAY, "--fleet", "random"]);
    await terminal.sees(/Your fleet +Their waters/);
    terminal.resize(40, 24);
    await terminal.sees(/Enlarge the window to 80x24/);
    terminal.resize(10, 5);
    await terminal.sees(/Enlarge\nthe window/);
    terminal.resize(40, 45);
    await terminal.sees(/Your fleet\n[^]*Their waters/);
    terminal.resize(80, 24);
    await terminal.sees(/Your fleet +Their waters[^]*q: quit/);
  },
);

for (const [env, ...flags] of [["TERM=dumb"], ["NO_COLOR=1"], ["", "--plain"]]) {
  terminalTest(`${env || flags} gives the line-by-line form`, async (terminal) => {
    terminal.start([...PLAY, ...flags], env);
    await terminal.sees(/Enter for random:/);
    assert.ok(!terminal.isFullScreen);
    terminal.press("C-c");
    await terminal.exitsRestored(130);
  });
}

terminalTest("the menu starts a game", async (terminal) => {
  terminal.start([]);
  await terminal.sees(/Play the AI[^]*Host a game[^]*Join a game/);
  terminal.press("Enter");
  await terminal.sees(/Dockyard/);
  terminal.press("n", "Enter");
  await terminal.sees(/Your turn/);
  terminal.press("q");
  await terminal.sees(/Leave this game\?/);
  terminal.press("n");
  await terminal.sees(/^> A1/m);
  terminal.press("q", "y");
  await terminal.exitsRestored(1);
});
