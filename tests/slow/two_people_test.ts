import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { answered, square } from "../support/board_page.ts";
import { announced, browserTest, newPage, pageAddress, press } from "../support/browser.ts";
import { scratchFile } from "../support/files.ts";
import { holdPort } from "../support/held_port.ts";
import { CLIENT_STARTS, type Process, start, startServer } from "../support/program.ts";
import { SilentProxy } from "../support/silent_proxy.ts";

const WEB = ["--player", "web", "--no-open"];
const SERVER_STARTS = ["--seed", "2"];

async function show(page: Page, program: Process) {
  await page.goto(await pageAddress(program));
  return page;
}

/** A lone Tug on A1–B1. */
async function placeTug(page: Page) {
  await page.getByRole("button", { name: /^Tug/ }).first().click();
  await square(page, "Your fleet", "A1").click();
}

async function fire(page: Page, cell: string) {
  await announced(page, /Your turn\./);
  await square(page, "Their waters", cell).click();
}

browserTest(
  "two pages: an early shot, a third caller, and a rematch that the guest leaves",
  async (host) => {
    const server = startServer(...WEB, ...SERVER_STARTS);
    const address = `127.0.0.1:${await server.port()}`;
    await show(host, server);
    await placeTug(host);
    await press(host, /^Start/);
    await announced(host, /Listening/);
    const client = start("join", address, ...WEB);
    const guest = await show(await newPage(), client);

    await fire(host, "A1");
    await announced(host, /may still be placing/);
    assert.ok(await host.locator(".theirs .pending-shot").isVisible());
    assert.doesNotMatch(await host.getByRole("status").innerText(), /Listening/);
    // Its input stays open, or the end of that could come before the refusal.
    const third = await start("join", address, "--plain").finished();
    assert.match(third.stderr, /host is busy/);

    await placeTug(guest);
    await press(guest, /^Start/);
    await fire(guest, "J10");
    await fire(host, "B1");
    await announced(guest, /You lose/);
    await press(host, "Rematch");
    await press(guest, "Rematch");
    await press(host, "Random");
    await press(host, /^Start/);
    await announced(guest, "Place your fleet");
    await press(guest, "Finish");
    assert.equal((await client.finished()).code, 0);
    await announced(host, /You win in 2 shots.*No rematch/s);
    assert.equal((await server.finished()).code, 0);
  },
);

browserTest(
  "two pages: a guest who drops costs no layout, and one who leaves has left",
  async (host) => {
    using held = await holdPort();
    const port = String(held.port);
    const early = start("join", held.address, ...WEB, "--wait", "600");
    const guest = await show(await newPage(), early);
    await announced(guest, /Waiting for a server/);
    const server = start("serve", "--host", "127.0.0.1", "--port", port, ...WEB, ...SERVER_STARTS);
    await announced(guest, /Place your fleet.*Connected/s);
    await show(host, server);
    await announced(host, /has joined/);
    await placeTug(host);
    await early.stop("SIGKILL");
    await server.sees(/Your opponent left\. Listening/);

    const client = start("join", held.address, ...WEB);
    await show(guest, client);
    await press(host, /^Start/);
    await placeTug(guest);
    await press(guest, /^Start/);
    await fire(host, "J1");
    await fire(guest, "A1");
    await announced(guest, /You fire at A1: hit/);
    await client.stop();
    await announced(host, /Your opponent left\./);
    await press(host, "Wait for another player");
    await announced(host, /Place your fleet.*Listening/s);
    assert.doesNotMatch((await server.stop()).stderr, /expected/);
  },
);

browserTest("a series shows each result before the next game", async (page) => {
  const host = startServer(
    "--player",
    "ai:random",
    "--games",
    "2",
    ...CLIENT_STARTS,
    "--fleet",
    scratchFile("f.txt", "tug A1 across"),
  );
  const client = start("join", `127.0.0.1:${await host.port()}`, ...WEB, "--games", "2");
  await show(page, client);
  await press(page, "Random");
  await press(page, /^Start/);
  await fire(page, "A1");
  await answered(page, "A1");
  await fire(page, "B1");
  await announced(page, /You win in 2 shots/);
  await press(page, "Next game");
  await announced(page, /Place your fleet/);
  await Promise.all([client.stop(), host.stop()]);
});

browserTest("players on different addresses, with a link that falls silent", async (page) => {
  const server = start("serve", "--host", "127.0.0.2", "--port", "0", ...WEB, ...SERVER_STARTS);
  using relay = new SilentProxy(await server.port(), { near: "127.0.0.3", far: "127.0.0.2" });
  const client = start("join", `127.0.0.3:${relay.port}`, "--player", "ai:random");
  await show(page, server);
  await press(page, "Random");
  await press(page, /^Start/);
  await fire(page, "A1");
  await announced(page, /They fire/);
  relay.cut();
  await fire(page, "A2");
  await announced(page, /Waiting for your opponent to answer/);
  await press(page, /^Leave/);
  await press(page, "Leave the game");
  assert.match((await server.finished()).stderr, /You left the game/);
  await client.stop();
});
