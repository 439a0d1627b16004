import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { cellsWith, scriptedOpponent, square, WEB_WITH_JSON } from "../support/board_page.ts";
import {
  announced,
  assertAccessible,
  browserTest,
  messagesSent,
  pageAddress,
  press,
} from "../support/browser.ts";
import { scratchFile } from "../support/files.ts";
import { CLIENT_STARTS, start, startServer } from "../support/program.ts";

browserTest("a whole game by keyboard, with reloads and a rematch", async (page) => {
  const moves = scratchFile("m.txt", "tug I10 across\nJ5 B1 J6 B2");
  const server = startServer("--player", `script:${moves}`, "--games", "2", ...CLIENT_STARTS);
  const client = start("join", `127.0.0.1:${await server.port()}`, ...WEB_WITH_JSON);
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

browserTest("a drag, a reload or a double click never makes a move by accident", async (page) => {
  const program = start("play", ...WEB_WITH_JSON, "--opponent", scriptedOpponent(), "--seed", "1");
  await page.goto(await pageAddress(program));
  await press(page, "Random");
  const first = await cellsWith(page);
  await press(page, "Rotate");
  await page.reload();
  await press(page, "Random");
  assert.notEqual(await cellsWith(page), first);
  await press(page, "Undo");
  assert.equal(await cellsWith(page), first);
  await press(page, "Undo");
  await press(page, "Undo");
  await announced(page, /nothing to undo.*carrier, going down/);

  await square(page, "Your fleet", "A1").dblclick();
  await announced(page, "Placed the Aircraft carrier at A1–A5");
  await page.getByRole("button", { name: /^Tug/ }).first().dragTo(square(page, "Your fleet", "E5"));
  await announced(page, "Placed the Tug at E5–E6");
  await square(page, "Your fleet", "E6").dragTo(square(page, "Your fleet", "A3"));
  await announced(page, "overlaps");
  await square(page, "Your fleet", "E6").hover();
  await page.mouse.down();
  await square(page, "Your fleet", "H8").hover();
  await page.locator(".ship.fits").waitFor();
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await announced(page, "Left the Tug at E5–E6");
  assert.equal(await cellsWith(page, "Tug"), "E5 E6");

  // The second click comes once the first has changed the screen, and finds a target under it.
  async function doubleClick(first: Locator, between: RegExp, cell: string) {
    const { x, y } = (await first.boundingBox())!;
    const at = { clientX: x + 5, clientY: y + 5 };
    await first.dispatchEvent("click", { ...at, detail: 1 });
    await announced(page, between);
    await square(page, "Their waters", cell).dispatchEvent("click", { ...at, detail: 2 });
  }
  const sent = messagesSent(page);
  await doubleClick(
    page.getByRole("button", { name: "Start" }),
    /Click a cell in their waters/,
    "E9",
  );
  await doubleClick(square(page, "Their waters", "B2"), /Your turn.*You fire at B2: hit/, "B2");
  await square(page, "Their waters", "D4").focus();
  await page.keyboard.press("?");
  await page.getByText("% chance of a ship").waitFor();
  assert.deepEqual(sent, ["place", "fire"]);

  await page.reload();
  await page.getByText("% chance of a ship").waitFor();
  await square(page, "Their waters", "D4").and(page.locator(":focus")).waitFor();
  await press(page, "Leave");
  await assertAccessible(page);
  await press(page, "Keep playing");
  assert.deepEqual(sent, ["place", "fire"]);
  await press(page, "Leave");
  await press(page, "Leave the game");
  await page.getByRole("alert").getByText("This page is no longer live").waitFor();
  await program.finished();
});
