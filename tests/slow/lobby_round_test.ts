import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { Fleet, join, untriedCells } from "../../lib/mod.ts";
import { LobbyClient } from "../../tools/bench/lobby_client.ts";
import { square } from "../support/board_page.ts";
import { announced, assertAccessible, browserTest, newPage, press } from "../support/browser.ts";
import { scratchPath } from "../support/files.ts";
import { hallIn, startLobby } from "../support/lobby.ts";
import { PHONE, placeTug } from "../support/lobby_browser.ts";
import { run } from "../support/program.ts";

const NAMES = ["Cyrène <i>", "李"];

async function fireUntilOver(page: Page) {
  const status = page.getByRole("status").filter({ hasText: /Your turn|You win|You lose/ });
  for (const [fired, cell] of ["A1", "B1", ""].entries()) {
    await page.locator(".theirs h2").filter({ hasText: `in ${fired} shot` })
      .or(status.filter({ hasText: "You lose" })).first().waitFor();
    if (!/Your turn/.test(await status.innerText())) return;
    await square(page, "Their waters", cell).tap();
  }
}

/** As the button in the hall does. It needs no page to be open. */
async function takePart(pageUrl: string, wants: boolean) {
  const body = JSON.stringify({ type: "seek", wants });
  assert.equal(await (await fetch(`${pageUrl}messages`, { method: "POST", body })).text(), "");
}

const program = () => ({
  placeFleet: () => Fleet.of(["tug A1 across"]),
  chooseShot: (view: { shots: Parameters<typeof untriedCells>[0] }) => untriedCells(view.shots)[0]!,
});

browserTest(
  "two phones and a program play a round, through a reload, a departure and a restart",
  async (host) => {
    const log = scratchPath("lobby.jsonl");
    // No other test uses this address, so its ports stay free while the lobby is down.
    const address = "127.0.0.4";
    const flags = ["--host", address, "--results", log, "--move-time", "600"];
    let lobby = await startLobby(...flags);
    const playing = new AbortController();
    try {
      await host.goto(lobby.hostUrl);
      const phones: Page[] = [];
      for (const name of NAMES) {
        const phone = await newPage(PHONE);
        await phone.goto(lobby.door);
        await phone.getByLabel("Your name").fill(name);
        if (phones.length === 0) await assertAccessible(phone);
        await press(phone, "Enter");
        await phone.getByRole("button", { name: "Play the AI" }).waitFor();
        phones.push(phone);
      }
      const [cy, li] = phones as [Page, Page];
      await cy.getByRole("button", { name: "Challenge 李" }).waitFor();
      await assertAccessible(cy);

      // During the round, Dee could be paired in person before she had asked for a port.
      const author = await LobbyClient.enter(lobby.door, "Dee");
      await author.send({ type: "program", opponent: "anyone" });
      const { port } = await author.until((state) => hallIn(state)?.program);
      author.leave();

      await press(host, "Start a round");
      await Promise.all(phones.map(placeTug));
      // Leaving a page would call off a message that is still on its way.
      await announced(cy, /(Your|Their) turn/);
      // Otherwise the round would pair these two again a few seconds after their game.
      const liUrl = li.url();
      await takePart(liUrl, false);
      await cy.goto(lobby.door);
      await announced(cy, /turn/);
      await assertAccessible(cy);
      await Promise.all(phones.map(fireUntilOver));
      await host.getByRole("region", { name: "Round 1" }).getByRole("row").nth(2).waitFor();
      await assertAccessible(host);

      await li.close();
      const { door } = lobby;
      await lobby.stop("SIGKILL");
      const warning = cy.getByText("The connection is lost");
      await warning.waitFor();
      lobby = await startLobby(...flags);
      await warning.waitFor({ state: "hidden" });
      assert.equal(lobby.door, door);
      await takePart(liUrl, true);

      // The phone that is left comes back by itself, and is paired with the program.
      const [tally] = await Promise.all([
        join(`${address}:${port}`, program, { signal: playing.signal }),
        placeTug(cy).then(() => fireUntilOver(cy)),
      ]);
      assert.equal(tally.aborted, 0);
      await press(host, "End the round");
      await host.getByRole("list", { name: "Podium" }).waitFor();
      await assertAccessible(host);

      const rows = await host.getByRole("region", { name: "Leaderboard" }).getByRole("row")
        .allInnerTexts();
      const [{ standings, games }] = (await run("tournament", "report", log, "--json")).json();
      assert.equal(games, 2);
      assert.deepEqual(
        rows.slice(1).sort(),
        standings.map((it: Record<string, unknown>) =>
          [it.rank, it.name, it.wins, it.losses, it.elo].join("\t")
        ).sort(),
      );
      await press(cy, /Lobby|Finish/);
      await press(cy, "Connect my program");
      await cy.getByText("Run it as a client").waitFor();
      await assertAccessible(cy);
    } finally {
      playing.abort();
      await lobby.stop();
    }
  },
);
