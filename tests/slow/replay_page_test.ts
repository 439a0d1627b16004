import assert from "node:assert/strict";
import {
  announced,
  assertAccessible,
  browserTest,
  pageAddress,
  press,
} from "../support/browser.ts";
import { inCheckout, scratchFile } from "../support/files.ts";
import { start } from "../support/program.ts";

browserTest("a record is shown with step, play and a slider", async (page) => {
  const replay = start("replay", inCheckout("tests/samples/record_v1.jsonl"), "--web", "--no-open");
  await page.goto(await pageAddress(replay));
  await press(page, "Step");
  await announced(page, "Opponent fires at C3: miss");
  await announced(page, "script:moves.txt fires next.");
  await page.getByRole("slider").fill("5");
  await announced(page, "shot before");
  await press(page, "Play");
  await announced(page, "Opponent wins in 4 shots");
  await assertAccessible(page);
  assert.equal((await replay.stop()).code, 130);
});

browserTest("a jump is not undone by the step that was due at the same moment", async (page) => {
  const replay = start("replay", inCheckout("tests/samples/record_v1.jsonl"), "--web", "--no-open");
  await page.clock.install();
  await page.goto(await pageAddress(replay));
  await announced(page, "fires next");
  // End is pressed by a timer that is set just before the step's own.
  await page.evaluate(`{
    const later = setTimeout;
    const jump = () => dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
    window.setTimeout = (act, ms) => (ms === 600 && later(jump, ms), later(act, ms));
  }`);
  await press(page, "Play");
  await page.clock.runFor(2000);
  assert.match(await page.getByRole("status").innerText(), /Opponent wins in 4 shots/);
  await replay.stop();
});

browserTest("a tournament's replay names the players, and tells a forfeit", async (page) => {
  const sample = Deno.readTextFileSync(inCheckout("tests/samples/results_v1.jsonl"));
  const [header, ...games] = sample.trim().split("\n");
  const shuffled = scratchFile("results.jsonl", [header, ...games.reverse(), ""].join("\n"));
  const replay = start("replay", shuffled, "--web", "--no-open");
  await page.goto(await pageAddress(replay));
  const picker = page.getByRole("combobox", { name: "Game" });
  await page.getByRole("grid", { name: "ai:random's fleet" }).waitFor();
  const titles = await picker.getByRole("option").allInnerTexts();
  assert.deepEqual(titles.map((title) => title.match(/\d/)![0]).join(""), "123456");

  await page.keyboard.press("End");
  await announced(page, /ai:density wins in \d+ shots/);
  assert.doesNotMatch(await page.locator("main").innerText(), /\b(You|Your|They|Their)\b/);
  await picker.selectOption({ index: 3 });
  await picker.blur();
  await page.keyboard.press("End");
  await announced(page, /ai:density wins by forfeit.*short forfeits.*ran out of shots/s);
  await assertAccessible(page);
  await replay.stop();
}, { viewport: { width: 360, height: 640 } });

browserTest("a record that was cut short says so from the start", async (page) => {
  const lines = Deno.readTextFileSync(inCheckout("tests/samples/record_v1.jsonl")).split("\n");
  const cut = scratchFile("cut.jsonl", lines.slice(0, 6).join("\n"));
  const replay = start("replay", cut, "--web", "--no-open");
  await page.goto(await pageAddress(replay));
  await announced(page, /The record stops after shot 3/);
  await replay.stop();
});
