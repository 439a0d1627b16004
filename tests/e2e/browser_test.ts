import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  announced,
  assertAccessible,
  browserTest,
  pageAddress,
  press,
} from "../support/browser.ts";
import { inCheckout, scratchFile } from "../support/files.ts";
import { RawPeer } from "../support/peer.ts";
import { CLIENT_STARTS, start, startServer } from "../support/program.ts";

const WEB = ["--player", "web", "--no-open", "--json"];
const OPPONENT = `script:${
  scratchFile("m.txt", "tug B2 across\nsub J8 down\nA1 J1 J2 J3 J4 J5 J6")
}`;

const square = (page: Page, board: string, cell: string) =>
  page.getByRole("grid", { name: board }).getByRole("button", { name: new RegExp(`^${cell}\\b`) });

browserTest("a whole game with the mouse, against a TCP opponent", async (page) => {
  const server = startServer(...WEB, ...CLIENT_STARTS);
  await page.goto(await pageAddress(server));
  await announced(page, /Place your fleet.*battleships join/s);
  await square(page, "Your fleet", "H1").hover();
  await page.locator(".ship.blocked").waitFor();
  await square(page, "Your fleet", "A1").hover();
  await page.locator(".ship.fits").waitFor();
  await assertAccessible(page);
  await square(page, "Your fleet", "A1").click();
  await press(page, "Start the game");
  await announced(page, "at least one Tug");
  await page.getByRole("button", { name: /^Tug/ }).first().click();
  await press(page, "Rotate");
  for (const cell of ["C3", "C4", "E5"]) await square(page, "Your fleet", cell).click();
  await announced(page, "Placed the Tug at E5–E6");
  await press(page, "Random");
  await press(page, "Undo");
  await press(page, "Start the game");
  await announced(page, "Waiting for the opponent");
  await square(page, "Their waters", "B2").click();
  await announced(page, "not your turn");

  const client = start("join", `127.0.0.1:${await server.port()}`, "--player", OPPONENT);
  await announced(page, /Your turn\./);
  await square(page, "Their waters", "B2").click();
  await announced(page, /You fire at B2: hit.*They fire/);
  await square(page, "Their waters", "B2").click();
  await announced(page, "already fired at B2");
  await press(page, "Hint");
  assert.match(
    (await square(page, "Their waters", "C2").getAttribute("aria-label"))!,
    /\d\d% chance/,
  );
  await assertAccessible(page);
  for (const cell of ["C2", "J8", "J9", "J10"]) {
    await announced(page, /Your turn\./);
    await square(page, "Their waters", cell).click();
    await announced(page, `You fire at ${cell}:`);
  }
  await announced(page, "You win in 5 shots");
  await page.getByText("You: 5 hits in 5 shots (100%)").waitFor();
  await page.getByRole("region", { name: "Log" }).getByText("their Tug is sunk").waitFor();
  await assertAccessible(page);
  await press(page, "Finish");
  await page.getByRole("alert").getByText("The program has ended").waitFor();
  assert.equal((await server.finished()).json()[0].result, "win");
  assert.equal((await client.finished()).code, 0);
});

browserTest("a whole game by keyboard, with reloads and a rematch", async (page) => {
  const moves = scratchFile("m.txt", "tug I10 across\nJ5 B1 J6 B2");
  const server = startServer("--player", `script:${moves}`, "--games", "2", ...CLIENT_STARTS);
  const client = start("join", `127.0.0.1:${await server.port()}`, ...WEB);
  await page.goto(await pageAddress(client));

  async function tabTo(name: RegExp) {
    const label = "document.activeElement.ariaLabel ?? document.activeElement.textContent";
    for (let presses = 0; presses < 40; presses++) {
      await page.keyboard.press("Tab");
      if (name.test(await page.evaluate(label))) return;
    }
    assert.fail(`Tab never reached ${name}`);
  }
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const boardHasFocus = () => page.locator(".theirs button:focus").waitFor();

  await announced(page, "Place your fleet");
  await tabTo(/^Tug/);
  await keys("Enter", "r");
  await tabTo(/^A1$/);
  await keys("ArrowRight", "Enter");
  await announced(page, "Placed the Tug at B1–B2");
  await page.reload();
  await announced(page, "Place your fleet");
  await tabTo(/^Start the game/);
  await keys("Enter");
  await announced(page, /Your turn\./);
  await boardHasFocus();
  await keys("Enter");
  await announced(page, /You fire at A1: miss.*They fire/);
  await page.reload();
  await announced(page, /You fire at A1: miss/);
  await boardHasFocus();
  assert.equal(await page.locator(".theirs .ship").count(), 0);
  for (const cell of ["A2", "A3", "A4"]) {
    await keys("ArrowDown", "Space");
    await announced(page, new RegExp(`You fire at ${cell}.*They fire|You lose`));
  }
  await announced(page, /You lose.*revealed/);
  assert.equal(await square(page, "Their waters", "J10").getAttribute("aria-label"), "J10, Tug");
  await assertAccessible(page);
  await tabTo(/^Rematch/);
  await keys("Enter");
  await announced(page, "Place your fleet");
  await Promise.all([client.stop(), server.stop()]);
}, { colorScheme: "dark" });

browserTest("on a phone, by touch, the page says when the opponent leaves", async (page) => {
  const { port, accepted } = RawPeer.listen();
  const client = start("join", `127.0.0.1:${port}`, ...WEB);
  await page.goto(await pageAddress(client));
  await square(page, "Your fleet", "A1").tap();
  await announced(page, "Placed the Aircraft carrier");
  await assertAccessible(page);
  (await accepted).close();
  await announced(page, /aborted.*closed the connection/);
  await client.stop("SIGKILL");
  await page.getByRole("alert").getByText("The connection is lost").waitFor();
}, { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

browserTest("a record is shown with step, play and a slider", async (page) => {
  const replay = start("replay", inCheckout("tests/samples/record_v1.jsonl"), "--web", "--no-open");
  await page.goto(await pageAddress(replay));
  await press(page, "Step");
  await announced(page, "They fire at C3: miss");
  await announced(page, "Your shot comes next.");
  await page.getByRole("slider").fill("5");
  await announced(page, "shot before");
  await press(page, "Play");
  await announced(page, "You lose");
  await assertAccessible(page);
  assert.equal((await replay.stop()).code, 130);
});
