import assert from "node:assert/strict";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import type { Process } from "./program.ts";
import { findTool, PATIENCE_MS } from "./tools.ts";

const executablePath = Deno.env.get("CHROMIUM") ?? findTool(
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
);

/** This list replaces Playwright's own, so it repeats what the tests need of that. */
const UNWANTED_FEATURES = [
  // Each new window would load these as hidden pages, which doubles the cost of a test.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  "SpareRendererForSitePerProcess",
  // These reach out to the network.
  "AimEnabled",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PreconnectToSearch",
  // These would lose input or a page.
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "HttpsFirstBalancedModeAutoEnable",
  "PaintHolding",
];

const launchBrowser = () =>
  chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", `--disable-features=${UNWANTED_FEATURES}`],
  });

/** The tests of one file share a browser. */
let browser: Browser | undefined;
Deno.test.afterAll(() => browser?.close());

/** A page with storage of its own, as on another device. It is closed when the test ends. */
export async function newPage(options: BrowserContextOptions = {}) {
  browser ??= await launchBrowser();
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  return page;
}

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
    try {
      const page = await newPage(options);
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => {
        if (!request.url().startsWith("http://127.0.0.")) faults.push(request.url());
      });
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await Promise.all(browser?.contexts().map((context) => context.close()) ?? []);
    }
  });
}

export async function assertAccessible(page: Page) {
  if (!await page.evaluate("'axe' in window")) await page.evaluate(axe.source);
  // Describing every element that passes would take longer than the check.
  const check = "axe.run({ resultTypes: ['violations'] })";
  const { violations } = await page.evaluate(check) as axe.AxeResults;
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0]!.html}`), []);
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
}

/** The type of each message that the page sends from now on. Signs of life are not messages. */
export function messagesSent(page: Page) {
  const types: string[] = [];
  page.on("request", (request) => {
    if (request.url().endsWith("/messages")) types.push(request.postDataJSON().type);
  });
  return types;
}

export const announced = (page: Page, text: string | RegExp) =>
  page.getByRole("status").filter({ hasText: text }).waitFor();

export const press = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name }).click();
