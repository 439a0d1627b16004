import assert from "node:assert/strict";
import { BATTLESHIPS } from "../../lib/battleships/referee/tournament_game.ts";
import { htmlReport } from "../../lib/tournament/html_report.tsx";
import { headerLine } from "../../lib/tournament/results.ts";
import { assertAccessible, browserTest, press } from "../support/browser.ts";
import { inCheckout, scratchFile } from "../support/files.ts";
import { runHere } from "../support/in_process.ts";
import { allPairs, headerOf, resultsOf, summaryOf } from "../support/results.ts";

const MARKUP = '"><img src=x></script>';
const NAMES = [MARKUP, `${"a long name ".repeat(5)}👩‍👩‍👧 one`, "plain"];
const RESULTS = resultsOf([1, 0.5, 0].map((followUp) => ({ followUp })), allPairs(3), 2);
const FILE = scratchFile(
  "results.jsonl",
  [headerLine(headerOf(NAMES, 2)), ...RESULTS].map((line) => `${JSON.stringify(line)}\n`).join(""),
);

browserTest(
  "on a phone, the report is accessible and its games can be stepped through",
  async (page) => {
    await page.setContent((await runHere("tournament", "report", FILE, "--html")).stdout);
    await page.getByText(/^Game 1: /).first().click();
    await press(page, "Next");
    assert.ok((await page.getByRole("status").innerText()).includes(`${MARKUP} fires at`));
    await press(page, "End");
    await page.getByRole("status").getByText(/the last ship/).waitFor();
    const winnersTarget = page.getByRole("table", { name: /^Fleet of/ }).nth(
      RESULTS[0]!.scores[0]!,
    );
    assert.equal(await winnersTarget.locator(".sunk").count(), 20);
    assert.equal(await page.locator("img").count(), 0);
    // The rows of boards are alike, and their hundreds of squares are slow to check.
    await page.locator(".board tr:nth-child(n + 4)").evaluateAll((parts) =>
      parts.forEach((part) => part.remove())
    );
    await assertAccessible(page);
  },
  { viewport: { width: 390, height: 800 }, colorScheme: "dark" },
);

browserTest("thirty entrants' cross-table fits a desktop", async (page) => {
  const names = Array.from({ length: 30 }, (_, n) => `${NAMES[1]} ${n}`);
  const results = allPairs(30).map((players, n) => ({ ...RESULTS[0]!, game: n + 1, players }));
  const html = htmlReport(summaryOf(headerOf(names, 1), results), BATTLESHIPS);
  assert.ok(html.length < 2e6);
  await page.setContent(html.replace(/<h2>Entrants.*/s, ""));
  assert.ok(
    await page.locator(".cross .scroll").evaluate((box) => box.scrollWidth <= box.clientWidth),
  );
}, { viewport: { width: 1280, height: 800 } });

Deno.test("a tank report has sections, but no boards and no script", async () => {
  const sample = inCheckout("tests/samples/tank_results_v1.jsonl");
  const { stdout } = await runHere("tournament", "report", sample, "--html");
  assert.match(stdout, /Results by opponent/);
  assert.doesNotMatch(stdout, /<script|script-src|class="board"/);
});

Deno.test("replay shows one entrant's games from its own side", async () => {
  const replay = (...flags: string[]) => runHere("replay", FILE, "--entrant", ...flags);
  const [json, text, other, unknown] = await Promise.all([
    replay("plain", "--json"),
    replay("plain"),
    replay("plain", "--game", "1"),
    replay("nobody"),
  ]);
  assert.deepEqual(
    json.json().map(({ game, result, verified }) => [game, result, verified]),
    RESULTS.slice(2).map((
      { game, players, scores },
    ) => [game, scores[players.indexOf(2)] ? "win" : "loss", true]),
  );
  assert.match(
    text.stdout,
    /^Game 3: plain against.*\n {3}6 {2}a long.* lost in \d+ shots/s,
  );
  assert.match(other.stderr, /no game 1 of plain/);
  assert.match(unknown.stderr, /The entrants are .* and plain\./);
  assert.deepEqual([text.code, other.code, unknown.code], [0, 2, 2]);
});
