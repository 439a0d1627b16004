import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { SILENCE_MS } from "../../lib/web/heartbeat.ts";
import { cellsWith, centreOf, square } from "../support/board_page.ts";
import { announced, assertAccessible, browserTest, pageAddress } from "../support/browser.ts";
import { inCheckout, scratchFile } from "../support/files.ts";
import { start } from "../support/program.ts";
import { SilentProxy } from "../support/silent_proxy.ts";

const WEB = ["--player", "web", "--no-open", "--seed", "1"];
const UPRIGHT = { width: 390, height: 720 };
const PHONE = { viewport: UPRIGHT, hasTouch: true, isMobile: true };

/** By position, since a locator's own tap would scroll to its target. */
async function tap(page: Page, board: string, cell: string) {
  const { x, y } = await centreOf(page, board, cell);
  await page.touchscreen.tap(x, y);
}

const tapButton = (page: Page, name: string) => page.getByRole("button", { name }).first().tap();

/** Through cells of the player's own board, and ships in the dockyard. */
async function drag(page: Page, ...places: string[]) {
  const touch = await page.context().newCDPSession(page);
  for (const [n, place] of places.entries()) {
    const target = /\d/.test(place)
      ? square(page, "Your fleet", place)
      : page.getByRole("button", { name: new RegExp(`^${place}`) }).first();
    const { x, y, width, height } = (await target.boundingBox())!;
    await touch.send("Input.dispatchTouchEvent", {
      type: n === 0 ? "touchStart" : "touchMove",
      touchPoints: [{ x: x + width / 2, y: y + height / 2 }],
    });
    if (n > 0 && /\d/.test(place)) await page.locator(".ship.fits").waitFor();
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

const LIVE_PARTS = ".status, .sea, .controls, .primary, .trouble, .aside";

async function assertAllInView(page: Page, parts = `html, ${LIVE_PARTS}`) {
  for (const size of [{ width: 360, height: 640 }, { width: 844, height: 390 }, UPRIGHT]) {
    await page.setViewportSize(size);
    const outside = await page.locator(parts)
      .evaluateAll((parts, { width, height }) =>
        parts.filter((part) => {
          const { top, left } = part.getBoundingClientRect();
          return Math.min(top, left) < 0 || top + part.scrollHeight > height ||
            left + part.scrollWidth > width;
        }).map((part) => part.className || part.tagName), size);
    assert.deepEqual(outside, [], `at ${size.width}×${size.height}`);
  }
}

browserTest("a whole game by touch needs no scrolling, upright or sideways", async (page) => {
  const moves = scratchFile("m.txt", "tug B2 across\nJ1 J2 J3 J4");
  const program = start("play", ...WEB, "--opponent", `script:${moves}`);
  await page.goto(await pageAddress(program));
  await announced(page, "Tap a cell for the Aircraft carrier");
  assert.ok(await page.getByText("at least one Tug").isVisible());
  await assertAllInView(page);
  await tap(page, "Your fleet", "A1");
  await tapButton(page, "Tug");
  await tap(page, "Your fleet", "H9");
  await drag(page, "C1", "E3");
  await announced(page, "Placed the Aircraft carrier at C3–G3");
  await tapButton(page, "Rotate");
  await announced(page, "Turned the Aircraft carrier at C3–C7");
  await drag(page, "Cruiser", "F5");
  await tapButton(page, "Rotate");
  await announced(page, "Turned the Cruiser");
  await drag(page, "Cruiser", "Submarine");
  assert.equal(await cellsWith(page, "Cruiser"), "E5 E6 E7 E8");
  await drag(page, "E6", "Submarine");
  await announced(page, "The Cruiser is back in the dockyard");
  await assertAccessible(page);
  await tapButton(page, "Start the game");

  await announced(page, "Tap a cell in their waters");
  assert.equal(await cellsWith(page, "Aircraft carrier"), "C3 C4 C5 C6 C7");
  for (const cell of ["J10", "B2"]) {
    await tap(page, "Their waters", cell);
    await announced(page, new RegExp(`Your turn.*You fire at ${cell}:`));
  }
  await tapButton(page, "Hint");
  await assertAllInView(page);
  await assertAccessible(page);
  await tap(page, "Their waters", "C2");
  await announced(page, "You win in 3 shots");
  await page.getByRole("button", { name: "Rematch" }).waitFor();
  await assertAllInView(page, `${LIVE_PARTS}, .log`);
  await tapButton(page, "See every shot");
  const lastRow = page.getByRole("row", { name: /C2: Tug sunk/ });
  const { y, width, height } = (await lastRow.boundingBox())!;
  assert.ok(y + height <= UPRIGHT.height && width > 0.9 * UPRIGHT.width);
  await program.stop();
}, PHONE);

browserTest("the tap after a quick drag is not lost", async (page) => {
  const program = start("play", ...WEB);
  await page.goto(await pageAddress(program));
  await announced(page, "Tap a cell for the Aircraft carrier");
  await tap(page, "Your fleet", "A1");
  await announced(page, "Placed the Aircraft carrier");
  const path = await Promise.all([1, 2, 3, 4, 5].map((y) => centreOf(page, "Your fleet", `A${y}`)));
  const touch = await page.context().newCDPSession(page);
  // The times are given, so that the finger is as quick on a slow machine.
  const now = Date.now() / 1000;
  for (const [n, point] of [...path, undefined].entries()) {
    await touch.send("Input.dispatchTouchEvent", {
      type: n === 0 ? "touchStart" : point ? "touchMove" : "touchEnd",
      touchPoints: point ? [point] : [],
      timestamp: now + n * 0.016,
    });
  }
  await tapButton(page, "Rotate");
  await announced(page, "Turned the Aircraft carrier at A5–A9");
  await program.stop();
}, PHONE);

browserTest("a replay's buttons stay put, and its review hides no shot", async (page) => {
  const replay = start(
    "replay",
    inCheckout("tests/samples/results_v1.jsonl"),
    "--web",
    "--no-open",
  );
  await page.goto(await pageAddress(replay));
  const step = page.getByRole("button", { name: "Step" });
  const places = new Set<string>();
  for (const position of [0, 1, 91]) {
    await page.getByRole("slider").fill(String(position));
    await page.getByText(`Shot ${position} of 91`).waitFor();
    places.add(JSON.stringify(await step.boundingBox()));
  }
  assert.equal(places.size, 1);
  const shots = page.getByRole("region", { name: "Every shot" });
  assert.equal(await shots.locator("td small").count(), 91);
  assert.ok(await shots.evaluate((part) => part.scrollHeight <= part.clientHeight));
  await replay.stop();
}, PHONE);

browserTest("the page says when its link goes silent, and catches up later", async (page) => {
  const program = start("play", ...WEB);
  const direct = await pageAddress(program);
  const url = new URL(direct);
  using proxy = new SilentProxy(Number(url.port));
  url.port = String(proxy.port);
  await page.clock.install();
  await page.goto(url.href);
  await announced(page, "Place your fleet");

  const banner = page.getByRole("alert").getByText("The connection is lost");
  proxy.cut();
  const body = JSON.stringify({ type: "place", ships: ["carrier A1 down", "tug C1 down"] });
  await fetch(`${direct}messages`, { method: "POST", body });
  await page.clock.fastForward(SILENCE_MS);
  await banner.waitFor();
  await assertAllInView(page);
  await announced(page, "Place your fleet");

  proxy.mend();
  await page.clock.fastForward(SILENCE_MS);
  await banner.waitFor({ state: "hidden" });
  await announced(page, "Your turn");
  await program.stop("SIGKILL");
  await banner.waitFor();
}, PHONE);
