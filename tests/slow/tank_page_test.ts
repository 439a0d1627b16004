import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  announced,
  assertAccessible,
  browserTest,
  messagesSent,
  pageAddress,
  press,
} from "../support/browser.ts";
import { inCheckout, scratchFile } from "../support/files.ts";
import { holdPort } from "../support/held_port.ts";
import { runHere } from "../support/in_process.ts";
import { start } from "../support/program.ts";
import {
  DocumentedPeer,
  QUICK_RULES,
  startTankServer,
  WATER_BESIDE_STARTS,
} from "../support/tank_peers.ts";
import { terminalTest } from "../support/terminal.ts";

const SCREENS = [[360, 640], [390, 720], [844, 390], [1280, 800], [1920, 1080]] as const;

const sample = (name: string) =>
  Deno.readTextFileSync(inCheckout(`tests/samples/${name}`)).trim().split("\n");

/** Two games, written out of order. In the first, the seat with the most points forfeited. */
function resultsWithForfeit() {
  const [header, first, second] = sample("tank_results_v1.jsonl");
  const forfeited = { ...JSON.parse(first!), forfeits: [{ seat: 1, reason: "It crashed." }] };
  return scratchFile("results.jsonl", `${header}\n${second}\n${JSON.stringify(forfeited)}\n`);
}

async function assertInView(page: Page, selector: string) {
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    const hidden = await page.locator(selector).evaluateAll((elements) =>
      elements.filter((element) => {
        const { top, left, bottom, right } = element.getBoundingClientRect();
        return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
      }).map((element) => element.outerHTML.slice(0, 60))
    );
    assert.deepEqual(hidden, [], `at ${width}×${height}`);
  }
}

/** Down and up at one moment. On a slow machine a real press could last long enough to be a hold. */
const tapKey = (page: Page, key: string) =>
  page.evaluate((key) => {
    for (const type of ["keydown", "keyup"]) {
      document.body.dispatchEvent(new KeyboardEvent(type, { key, code: key, bubbles: true }));
    }
  }, key);

async function driveIntoWater(page: Page) {
  await tapKey(page, "ArrowRight");
  await page.locator('.chassis[style*="rotate(90deg)"]').waitFor();
  await tapKey(page, "ArrowRight");
}

browserTest("a tank is driven by touch and keys, with everything in view", async (page) => {
  const flags = ["--player", "web", "--watch", "--no-open", "--players", "1", "--games", "2"];
  const server = startTankServer(...flags, ...WATER_BESIDE_STARTS, ...QUICK_RULES);
  try {
    await server.sees(/Open http\S+ in a browser to watch/);
    await page.goto((await server.sees(/Open (http\S+) in a browser to drive/))[1]!);
    await page.getByText("Water kills").waitFor();
    await assertInView(page, ".arena, .own-health, .pad button, .legend");

    await page.getByRole("button", { name: "right" }).tap();
    await page.locator('.chassis[style*="rotate(90deg)"]').waitFor();
    const sent = messagesSent(page);
    const isSent = (type: string) => page.waitForRequest(() => sent.includes(type));
    await Promise.all([isSent("hold"), page.keyboard.down("ArrowUp")]);
    await Promise.all([isSent("release"), page.keyboard.up("ArrowUp")]);
    assert.equal(sent.filter((type) => type === "drive").length, 1);

    await page.locator('.chassis[style*="rotate(0deg)"]').waitFor();

    await driveIntoWater(page);
    await announced(page, /Last game: P1 web wins/);
    await driveIntoWater(page);
  } catch (error) {
    await server.stop();
    throw error;
  }
  await server.finished();
  await announced(page, "You drowned.");
  const banner = (await page.locator(".trouble").boundingBox())!;
  assert.ok(banner.y + banner.height <= (await page.getByRole("main").boundingBox())!.y);
  await assertInView(page, ".arena, .own-health, .scores");
}, { hasTouch: true });

browserTest("a result outlasts a reload, and a refused offer to play again", async (page) => {
  // The port is held, so that nobody else has it when the client tries it again.
  using held = await holdPort();
  const flags = [
    "--port",
    `${held.port}`,
    "--bots",
    "3",
    "--start-delay",
    "600",
    "--duration",
    "1",
  ];
  const server = startTankServer(...flags, ...QUICK_RULES);
  await server.port();
  const web = ["--player", "web", "--no-open"];
  const client = start("tank", "join", held.address, ...web, "--dialect", "documented");
  try {
    await page.goto(await pageAddress(client));
    // The last seat is filled once the page is open, since a page that is absent declines the offer.
    await Promise.all([client.sees(/Joined as/), page.locator(".arena").waitFor()]);
    const last = await DocumentedPeer.connect(held.port);
    await last.send("JOIN#");
    await server.finished();
    last.close();
    await page.reload();
    await announced(page, /with .* points?\./);
    await page.getByRole("button", { name: "Finish" }).waitFor();
    await assertInView(page, ".arena, .scores li, .ending");
    await press(page, "Play again");
    await announced(page, /no new game to join.*with .* points?\./);
    await press(page, "Finish");
  } catch (error) {
    await Promise.all([server.stop(), client.stop()]);
    throw error;
  }
  assert.equal((await client.finished()).code, 0);
});

browserTest("a tank replay has its games in order, its forfeits and its warnings", async (page) => {
  const cutRecord = scratchFile(
    "cut.jsonl",
    sample("tank_record_v1.jsonl").slice(0, -1).join("\n"),
  );
  const [results, cut] = [resultsWithForfeit(), cutRecord]
    .map((path) => start("tank", "replay", path, "--web", "--no-open"));
  try {
    await page.goto(await pageAddress(results!));
    const picker = page.getByRole("combobox", { name: "Game" });
    await picker.waitFor();
    assert.deepEqual(await picker.locator("option").allTextContents(), ["Game 1", "Game 2"]);
    for (let step = 1; step <= 5; step++) {
      const before = await page.locator(".arena").innerHTML();
      await page.keyboard.press("ArrowRight");
      await page.getByText(`Step ${step} of`).waitFor();
      assert.notEqual(await page.locator(".arena").innerHTML(), before);
    }
    assert.equal(await page.getByText("forfeited").count(), 0);
    await page.keyboard.press("End");
    await page.getByText(/^1 pile, .* kills?\./).first().waitFor();
    await announced(page, /P1 ai wins with 1,487 points.*P2 ai:greedy forfeited. It crashed./);
    await assertInView(page, ".arena, select, .replay-controls, .verdict");
    assert.ok((await page.getByRole("slider").boundingBox())!.width > 500);
    await assertAccessible(page);
    await picker.selectOption("Game 2");
    await page.getByText("P1 ai:greedy").waitFor();

    await page.goto(await pageAddress(cut!));
    await announced(page, "The record stops before the game's end.");
  } finally {
    await Promise.all([results!.stop(), cut!.stop()]);
  }
});

Deno.test("in a tank replay's JSON, a seat that forfeited does not win", async () => {
  const [first, second] = (await runHere("tank", "replay", resultsWithForfeit(), "--json")).json();
  assert.deepEqual(first.winners, ["P1"]);
  assert.deepEqual(first.forfeits, [{ player: "P2", reason: "It crashed." }]);
  assert.deepEqual([second.winners, second.forfeits], [["P2"], undefined]);
});

terminalTest("a tank replay in the terminal says a forfeit, and changes game", async (terminal) => {
  terminal.start(["tank", "replay", resultsWithForfeit()]);
  await terminal.sees(/Game 1\./);
  terminal.press("Space", "Right", "Right");
  await terminal.sees(/P1 ai wins[^]*P2 ai:greedy forfeited/);
  terminal.press("n");
  await terminal.sees(/P1 ai:greedy[^]*Game 2\./);
  terminal.press("q");
  await terminal.exitsRestored(0);
});
