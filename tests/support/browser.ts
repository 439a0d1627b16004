import assert from "node:assert/strict";
import axe from "axe-core";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import type { Process } from "./program.ts";
import { findTool } from "./tools.ts";

const executablePath = Deno.env.get("CHROMIUM") ?? findTool(
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
);

export const launchBrowser = () =>
  chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

export async function pageAddress(program: Process) {
  return (await program.sees(/Open (http\S+)/))[1]!;
}

/** A test in real Chromium. It fails if the page logs an error or loads from anywhere else. */
export function browserTest(
  name: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  const leniency = { sanitizeOps: false, sanitizeResources: false };
  Deno.test(name, { ignore: !executablePath, ...leniency }, async () => {
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ reducedMotion: "reduce", ...options });
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => {
        if (!request.url().startsWith("http://127.0.0.1:")) faults.push(request.url());
      });
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await browser.close();
    }
  });
}

export async function assertAccessible(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()") as axe.AxeResults;
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0]!.html}`), []);
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
}

export const announced = (page: Page, text: string | RegExp) =>
  page.getByRole("status").filter({ hasText: text }).waitFor();

export const press = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name }).click();
