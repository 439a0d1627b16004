// Playwright drives only its own build of Firefox, so the system's is driven with Puppeteer.
import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";
import { pageAddress } from "../support/browser.ts";
import { scratchFile } from "../support/files.ts";
import { start } from "../support/program.ts";
import { findTool, PATIENCE_MS } from "../support/tools.ts";

const executablePath = findTool("firefox-esr", "firefox");
const leniency = { sanitizeOps: false, sanitizeResources: false };

Deno.test("a whole game in Firefox", { ignore: !executablePath, ...leniency }, async () => {
  const opponent = `script:${scratchFile("m.txt", "tug B2 across\nA1 A2 A3")}`;
  const program = start("play", "--player", "web", "--no-open", "--json", "--opponent", opponent);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    timeout: PATIENCE_MS,
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(await pageAddress(program));
    const press = (name: string) => page.locator(`button::-p-text(${name})`).click();
    const announced = (text: string) => page.waitForSelector(`[role=status] ::-p-text(${text})`);
    await press("Random");
    await press("Start");
    for (const [cell, result] of [["B2", "hit"], ["C2", "their Tug is sunk"]]) {
      await announced("Your turn");
      await page.locator(`[aria-label="Their waters"] [aria-label^="${cell}"]`).click();
      await announced(`You fire at ${cell}: ${result}`);
    }
    await announced("You win in 2 shots");
    await press("Finish");
    assert.equal((await program.finished()).json()[0].result, "win");
  } finally {
    await browser.close();
  }
});
