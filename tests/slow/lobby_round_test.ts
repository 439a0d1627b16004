import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { Fleet, join, untriedCells } from "../../lib/mod.ts";
import { LobbyClient } from "../../tools/bench/lobby_client.ts";
import { square } from "../support/board_page.ts";
import { announced, assertAccessible, browserTest, press } from "../support/browser.ts";
import { scratchPath } from "../support/files.ts";
import { hallIn, startLobby } from "../support/lobby.ts";
import { run } from "../support/program.ts";

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
const NAMES = ["Ann", "Bo <i>", "Cyrène", "李"];

/** Everyone has one Tug at A1 and fires there, so the first to fire wins in two shots. */
async function placeTug(page: Page) {
  await page.getByRole("button", { name: /^Tug/ }).first().tap();
  await square(page, "Your fleet", "A1").tap();
  await press(page, /Start the game/);
}

async function fireUntilOver(page: Page) {
  const status = page.getByRole("status").filter({ hasText: /Your turn|You win|You lose/ });
  for (const [fired, cell] of ["A1", "B1", ""].entries()) {
    await page.locator(".theirs h2").filter({ hasText: `in ${fired} shot` })
      .or(status.filter({ hasText: "You lose" })).first().waitFor();
    if (!/Your turn/.test(await status.innerText())) return;
    await square(page, "Their waters", cell).tap();
  }
}

const program = () => ({
  placeFleet: () => Fleet.of(["tug A1 across"]),
  chooseShot: (view: { shots: Parameters<typeof untriedCells>[0] }) => untriedCells(view.shots)[0]!,
});

browserTest(
  "four phones and a program play a round, through a reload, a departure and a restart",
  async (host) => {
    const log = scratchPath("lobby.jsonl");
    const flags = ["--results", log, "--move-time", "600"];
    let lobby = await startLobby(...flags);
    const playing = new AbortController();
    try {
      await host.goto(lobby.hostUrl);
      const phones: Page[] = [];
      for (const name of NAMES) {
        const phone = await host.context().browser()!.newPage({
          ...PHONE,
          reducedMotion: "reduce",
        });
        await phone.goto(lobby.door);
        await phone.getByLabel("Your name").fill(name);
        if (phones.length === 0) await assertAccessible(phone);
        await press(phone, "Enter");
        await phone.getByRole("button", { name: "Play the AI" }).waitFor();
        phones.push(phone);
      }
      const [ann, bo, cy, li] = phones as [Page, Page, Page, Page];
      await ann.getByRole("button", { name: "Challenge 李" }).waitFor();
      await assertAccessible(ann);

      await press(host, "Start a round");
      await Promise.all(phones.map(placeTug));
      await ann.goto(lobby.door);
      await announced(ann, /turn/);
      await assertAccessible(ann);
      await Promise.all(phones.map(fireUntilOver));
      await host.getByRole("region", { name: "Leaderboard" }).getByRole("row").nth(4).waitFor();

      const author = await LobbyClient.enter(lobby.door, "Dee");
      await author.send({ type: "program", opponent: "anyone" });
      const { port } = await author.until((state) => hallIn(state)?.program);
      author.leave();
      await li.close();
      const { door } = lobby;
      await lobby.stop("SIGKILL");
      const warnings = [ann, bo, cy].map((phone) => phone.getByText("The connection is lost"));
      await Promise.all(warnings.map((warning) => warning.waitFor()));
      lobby = await startLobby(...flags);
      await Promise.all(warnings.map((warning) => warning.waitFor({ state: "hidden" })));
      assert.equal(lobby.door, door);

      // Three phones come back by themselves, and with the program they make two more games.
      const tally = join(`127.0.0.1:${port}`, program, { signal: playing.signal });
      await Promise.all([ann, bo, cy].map(async (phone) => {
        await placeTug(phone);
        await fireUntilOver(phone);
      }));
      assert.equal((await tally).aborted, 0);
      await press(host, "End the round");
      await host.getByRole("list", { name: "Podium" }).waitFor();
      await assertAccessible(host);

      const rows = await host.getByRole("region", { name: "Leaderboard" }).getByRole("row")
        .allInnerTexts();
      const [{ standings, games }] = (await run("tournament", "report", log, "--json")).json();
      assert.equal(games, 4);
      assert.deepEqual(
        rows.slice(1).sort(),
        standings.map((it: Record<string, unknown>) =>
          [it.rank, it.name, it.wins, it.losses, it.elo].join("\t")
        ).sort(),
      );
      await press(ann, /Lobby|Finish|Cancel/);
      await press(ann, "Connect my program");
      await ann.getByText("Run it as a client").waitFor();
      await assertAccessible(ann);
    } finally {
      playing.abort();
      await lobby.stop();
    }
  },
);
