import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { answered, square } from "../support/board_page.ts";
import { announced, browserTest, newPage, pageAddress, press } from "../support/browser.ts";
import { scratchFile } from "../support/files.ts";
import { type Process, start, startServer } from "../support/program.ts";

const TUG = scratchFile("fleet.txt", "tug A1 across");
const WEB = ["--player", "web", "--no-open", "--json", "--seed", "2"];

/** The host, who starts with this seed, sinks a lone Tug in two shots. */
async function playOut(host: Page, guest: Page) {
  for (const page of [host, guest]) {
    const body = JSON.stringify({ type: "place", ships: ["tug A1 across"] });
    await announced(page, "Place your fleet");
    await (await fetch(`${page.url()}messages`, { method: "POST", body })).text();
  }
  for (const [page, cell] of [[host, "A1"], [guest, "J10"], [host, "B1"]] as const) {
    await announced(page, /Your turn\./);
    await square(page, "Their waters", cell).click();
    await answered(page, cell);
  }
  for (const page of [host, guest]) await page.getByRole("button", { name: "Rematch" }).waitFor();
}

async function playOverNetwork(host: Page) {
  const server = startServer(...WEB);
  const client = start("join", `127.0.0.1:${await server.port()}`, ...WEB);
  const guest = await newPage();
  await host.goto(await pageAddress(server));
  await guest.goto(await pageAddress(client));
  await playOut(host, guest);
  return { guest, server, client };
}

/** Both pages keep their result and its review, and each program reports that one game. */
async function assertNoRematch(host: Page, guest: Page, programs: Process[]) {
  for (const [page, result] of [[host, "You win"], [guest, "You lose"]] as const) {
    await announced(page, new RegExp(`${result}.*No rematch`, "s"));
    await page.getByText(/from aim and .* from luck/).waitFor();
    assert.equal(await page.getByRole("button", { name: "Rematch" }).count(), 0);
  }
  for (const program of programs) {
    const { code, json, stderr } = await program.finished();
    assert.deepEqual([code, json().length], [0, 1]);
    assert.doesNotMatch(stderr, /aborted/);
  }
}

browserTest("the guest declines a rematch that the host has accepted", async (host) => {
  const { guest, server, client } = await playOverNetwork(host);
  await press(host, "Rematch");
  await announced(host, /You win.*accept the rematch/s);
  await announced(guest, /You lose.*Your opponent wants a rematch/s);
  await press(guest, "Finish");
  await announced(host, "No rematch: your opponent has left.");
  await assertNoRematch(host, guest, [server, client]);
});

browserTest("the host declines a rematch while the guest is deciding", async (host) => {
  const { guest, server, client } = await playOverNetwork(host);
  await press(host, "Finish");
  await announced(guest, "No rematch: your opponent has left.");
  await assertNoRematch(host, guest, [server, client]);
});

browserTest("two pages of one program call off a rematch while placing", async (host) => {
  const program = start("play", ...WEB, "--opponent", "web");
  const guest = await newPage();
  const [, ...addresses] = await program.sees(/Open (http\S+)[^]*Open (http\S+)/);
  await host.goto(addresses[0]!);
  await guest.goto(addresses[1]!);
  await playOut(host, guest);
  for (const page of [host, guest]) await press(page, "Rematch");
  await announced(guest, "Place your fleet");
  await press(guest, "Finish");
  await announced(host, "No rematch: your opponent has left.");
  await assertNoRematch(host, guest, [program]);
});

Deno.test("a terminal's question is taken back when the opponent declines", async () => {
  const plain = ["--plain", "--fleet", TUG, "--seed", "2"];
  const server = startServer(...plain);
  const client = start("join", `127.0.0.1:${await server.port()}`, ...plain);
  await Promise.all([server.type("A1\nB1\n"), client.type("J10\nn\n")]);
  await server.sees(/You win[^]*Play again.*\nNo rematch: your opponent has left\.\n$/);
  assert.deepEqual([(await server.finished()).code, (await client.finished()).code], [0, 0]);
});

/** The host starts, and can sink the bot's lone Tug at A1 and B1. */
async function hostBot(...flags: string[]) {
  const server = startServer("--fleet", TUG, "--seed", "2", ...flags);
  const moves = scratchFile("bot.txt", "tug A1 across\nJ10 J9");
  const bot = start("join", `127.0.0.1:${await server.port()}`, "--player", `script:${moves}`);
  return { server, bot };
}

Deno.test("a host waits for a bot to come back, until they finish or interrupt", async () => {
  await Promise.all(["q", "while asked", "while waiting"].map(async (ending) => {
    const { server, bot } = await hostBot("--plain");
    await server.type("A1\nB1\n");
    await Promise.all([server.sees(/You win[^]*Play again/), bot.finished()]);
    if (ending !== "while asked") {
      await server.type("y\n");
      await server.sees(/connect again\.\nType q to finish/);
    }
    if (ending === "q") await server.type("q\n");
    const { code, stderr } = await (ending === "q" ? server.finished() : server.stop());
    assert.deepEqual([code, stderr.trim()], ending === "q" ? [0, ""] : [130, "Interrupted."]);
  }));
});

browserTest("a page keeps its result, and offers Finish, while a bot is awaited", async (page) => {
  const { server, bot } = await hostBot("--player", "web", "--no-open");
  await page.goto(await pageAddress(server));
  await announced(page, /Your turn\./);
  await square(page, "Their waters", "A1").click();
  await announced(page, /Your turn\..*J10/s);
  await square(page, "Their waters", "B1").click();
  await press(page, "Rematch");
  await announced(page, /You win.*Waiting for your opponent to connect again/s);
  await press(page, "Finish");
  assert.deepEqual([(await server.finished()).code, (await bot.finished()).code], [0, 0]);
});
