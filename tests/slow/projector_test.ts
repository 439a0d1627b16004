import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { announced, assertAccessible, browserTest, press } from "../support/browser.ts";
import { startLobby } from "../support/lobby.ts";
import { enterByPhone } from "../support/lobby_browser.ts";

/** Nothing scrolls or spills out of its panel, and the address's secret is on one line. */
async function assertFits(host: Page) {
  for (const [width, height] of [[1280, 720], [1920, 1080]] as const) {
    await host.setViewportSize({ width, height });
    const faults = await host.evaluate(() =>
      [...document.querySelectorAll("html, main .panel, .small-games")]
        .filter((it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth)
        .map((it) => it.className || it.tagName)
    );
    assert.deepEqual(faults, [], `${faults} at ${width}`);
    const lines = await host.evaluate(() => {
      const secret = document.querySelector(".address span")!;
      return secret.clientHeight / parseFloat(getComputedStyle(secret).lineHeight);
    });
    assert.equal(Math.round(lines), 1);
  }
}

browserTest(
  "thirty visitors fit the projector, and a phone among them sees its challenge",
  async (host) => {
    const lobby = await startLobby("--move-time", "600");
    try {
      await host.goto(lobby.hostUrl);
      const visitors = [];
      for (let n = 10; n < 40; n++) visitors.push(await lobby.enter(`Wolfeschlegelstein${n}`));
      const phone = await enterByPhone(lobby.door, "Ann");
      await press(phone, "Show all 30 people");
      await phone.evaluate("scrollTo(0, 600)");
      await visitors[0]!.send({ type: "challenge", name: "Ann" });
      const { y, height } = (await phone.getByText("challenges you").boundingBox())!;
      assert.ok(y > 0 && y + height < phone.viewportSize()!.height);
      await assertAccessible(phone);
      await assertFits(host);

      await press(host, "Start a round");
      await announced(phone, "Waiting for an opponent");
      await press(phone, "Sit out");
      for (const visitor of visitors) {
        await visitor.until((state) => state.page === "lobby-game");
        await visitor.send({ type: "place", ships: ["tug A1 across"] });
      }
      const small = host.getByRole("region", { name: "Other games" }).getByRole("button").nth(13);
      const name = await small.locator("bdi").first().innerText();
      await host.getByRole("button", { name }).click();
      await host.getByRole("heading", { name: `${name} fires next.` }).waitFor();
      await assertFits(host);
      await assertAccessible(host);

      for (const visitor of visitors) await visitor.send({ type: "leave" });
      await host.getByRole("button", { name: "Show all 30 places" }).waitFor();
      await assertFits(host);
      await press(host, "End the round");
      await host.getByRole("list", { name: "Podium" }).waitFor();
      await assertFits(host);

      await press(host, "Start a round");
      await host.getByRole("region", { name: "Round 2" }).waitFor();
      await host.getByLabel("What is shown large").selectOption("Round 1's podium");
      await host.getByRole("region", { name: "Round 1" }).getByRole("list").waitFor();
    } finally {
      await lobby.stop();
    }
  },
);
