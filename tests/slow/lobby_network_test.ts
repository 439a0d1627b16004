// The lobby in real browsers, on networks that go wrong.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { sleep } from "../../lib/common/wait.ts";
import { bot, join } from "../../lib/mod.ts";
import { closeQuietly } from "../../lib/net/sockets.ts";
import { square } from "../support/board_page.ts";
import { announced, browserTest, newPage, press } from "../support/browser.ts";
import { scratchFile, scratchPath } from "../support/files.ts";
import { holdPort } from "../support/held_port.ts";
import { startLobby } from "../support/lobby.ts";
import { beginGame, enterByPhone, fire, PHONE, placeTug } from "../support/lobby_browser.ts";
import { Process } from "../support/program.ts";
import { eventually, findTool } from "../support/tools.ts";

/** A link to a page's server that can lose every byte, and tell neither end. */
function unreliableLink(url: string) {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const through = Object.assign(new URL(url), { port: listener.addr.port }).href;
  const link = { url: through, isDown: false, [Symbol.dispose]: () => listener.close() };
  async function pass(from: Deno.Conn, to: Deno.Conn, connection: { isDead: boolean }) {
    const buffer = new Uint8Array(65536);
    for (let count = await from.read(buffer); count; count = await from.read(buffer)) {
      connection.isDead ||= link.isDown;
      for (let sent = 0; sent < count && !connection.isDead;) {
        sent += await to.write(buffer.subarray(sent, count));
      }
    }
    if (!connection.isDead && !link.isDown) closeQuietly(to);
  }
  (async () => {
    for await (const near of listener) {
      const far = await Deno.connect({ hostname: "127.0.0.1", port: Number(new URL(url).port) });
      const connection = { isDead: false };
      Promise.all([pass(near, far, connection), pass(far, near, connection)]).catch(() => {});
    }
  })().catch(() => {});
  return link;
}

/** The host's page shows a result for only a few seconds, so it is watched before the last shot. */
const winOnShow = (host: Page, winner: Page, heading: string | RegExp) =>
  Promise.all([host.getByRole("heading", { name: heading }).waitFor(), fire(winner, "B1")]);

browserTest(
  "a phone whose link drops in silence for a minute is noticed, and loses nothing",
  async () => {
    const lobby = await startLobby();
    using link = unreliableLink(lobby.door);
    try {
      const [ann, bo] = [await enterByPhone(link.url, "Ann"), await enterByPhone(lobby.door, "Bo")];
      await enterByPhone(link.url, "Cy");
      const host = lobby.host();
      await press(ann, "Challenge Bo");
      await press(bo, "Play Ann");
      if ((await beginGame([ann, bo]))[0] === bo) await fire(bo, "J1");
      await announced(ann, "Your turn");

      link.isDown = true;
      const minute = sleep(60_000);
      await announced(bo, "Ann has lost the connection.");
      await ann.getByRole("alert").getByText("The connection is lost").waitFor();
      await host.until(({ hall }) => hall.people[2]?.status === "away");
      await minute;
      link.isDown = false;

      await host.until(({ hall }) => hall.people[2]?.status === "free");
      await ann.getByText("The connection is lost").waitFor({ state: "hidden" });
      await fire(ann, "A1");
      await fire(bo, "J2");
      await fire(ann, "B1");
      await announced(ann, "You win in 2 shots");
    } finally {
      await lobby.stop();
    }
  },
);

browserTest("after a kill, games carry on, and a name moves to another browser", async (host) => {
  const log = scratchPath("lobby.jsonl");
  // No other test uses this address, so its ports stay free while the lobby is down.
  const flags = ["--host", "127.0.0.5", "--results", log, "--move-time", "600"];
  let lobby = await startLobby(...flags);
  try {
    await host.goto(lobby.hostUrl);
    const [ann, bo] = [await enterByPhone(lobby.door, "Ann"), await enterByPhone(lobby.door, "Bo")];
    const ai = await enterByPhone(lobby.door, "Ai");
    await press(ann, "Challenge Bo");
    await press(bo, "Play Ann");
    const [first, second] = await beginGame([ann, bo]);
    await fire(first, "A1");
    await press(ai, "Play the AI");
    await placeTug(ai);
    await fire(ai, "E5");

    await lobby.stop("SIGKILL");
    assert.doesNotMatch(Deno.readTextFileSync(log), /tug/);
    const warnings = [ann, bo, ai].map((page) => page.getByText("The connection is lost"));
    for (const warning of warnings) await warning.waitFor();
    lobby = await startLobby(...flags);
    for (const warning of warnings) await warning.waitFor({ state: "hidden" });
    assert.match((await square(ai, "Their waters", "E5").getAttribute("aria-label"))!, /hit|miss/);
    await fire(ai, "A9");
    await fire(second, "J1");

    const name = first === ann ? "Ann" : "Bo";
    const other = await newPage(PHONE);
    await other.goto(lobby.door);
    for (const answer of ["Refuse", "Give it back"]) {
      await other.getByLabel("Your name").fill(name);
      await other.getByRole("button", { name: "Ask for my name back" }).press("Enter");
      await host.getByText(await other.getByText(/^\d{4}$/).innerText(), { exact: true }).waitFor();
      await other.reload();
      await announced(other, "Tell the host this code");
      await host.getByRole("button", { name: answer }).press("Enter");
      if (answer === "Refuse") await announced(other, "did not give you that name");
    }
    await first.getByText("moved your name to another browser").waitFor();
    await winOnShow(host, other, `${name} wins in 2 shots.`);
    await announced(second, "You lose");
  } finally {
    await lobby.stop();
  }
});

for (const areHidden of [true, false]) {
  browserTest(`eight ${areHidden ? "tabs" : "windows"} of one browser all work`, async (page) => {
    const lobby = await startLobby();
    try {
      const context = await page.context().browser()!.newContext();
      // A browser that has no window takes every tab to be shown.
      const show = (isShown: boolean) =>
        `Object.defineProperty(document, "hidden", { value: ${!isShown}, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));`;
      for (let n = 1; n <= 8; n++) {
        const tab = await context.newPage();
        await tab.goto(`${lobby.door}#new`);
        await tab.getByLabel("Your name").fill(`Tab ${n}`);
        await press(tab, "Enter");
        await tab.getByRole("button", { name: "Play the AI" }).waitFor();
        if (areHidden) {
          await tab.evaluate(show(false));
        }
      }
      const [first] = context.pages();
      if (areHidden) await first!.evaluate(show(true));
      else {
        await first!.getByText("This page is paused").waitFor();
        await first!.getByRole("heading", { name: "Who is here" }).click();
      }
      await first!.getByText("This page is paused").waitFor({ state: "hidden" });
      await first!.getByRole("button", { name: "Challenge Tab 8" }).press("Enter");
      await context.pages()[7]!.getByText("Tab 1 challenges you.").waitFor();
    } finally {
      await lobby.stop();
    }
  });
}

const NGINX = findTool("nginx", "/usr/sbin/nginx");

/** With nothing but a `proxy_pass`, as people write it. It connects from an address of its own. */
function startNginx(port: number, webPort: number) {
  const folder = scratchPath("nginx");
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${folder}-${kind};`).join(" ");
  const settings = scratchFile(
    "nginx.conf",
    `daemon off; master_process off; pid ${folder}.pid; events {}
    http { access_log off; ${temporary}
      server { listen 127.0.0.1:${port};
        location /games/ { proxy_pass http://127.0.0.1:${webPort}/; proxy_bind 127.0.0.9; } } }`,
  );
  return new Process([NGINX!, "-e", "stderr", "-c", settings]);
}

if (NGINX) {
  browserTest(
    "behind nginx people play, and so does a program on another address",
    async (host) => {
      using front = await holdPort();
      using back = await holdPort();
      const lobby = await startLobby(
        ...["--web-port", `${back.port}`],
        ...["--public-url", `http://${front.address}/games`],
        ...["--move-time", "600"],
      );
      const nginx = startNginx(front.port, back.port);
      try {
        await eventually(() => host.goto(lobby.hostUrl).catch(() => undefined));
        await host.getByText(lobby.door).waitFor();
        const [ann, bo] = [
          await enterByPhone(lobby.door, "Ann"),
          await enterByPhone(lobby.door, "Bo"),
        ];
        await press(ann, "Challenge Bo");
        await press(bo, "Play Ann");
        const [first, second] = await beginGame([ann, bo]);
        await fire(first, "A1");
        await fire(second, "A1");
        await winOnShow(host, first, /wins in 2 shots/);
        await host.close();

        await press(ann, "Finish");
        await press(ann, "Connect my program");
        const address = `127.0.0.1:${await ann.locator(".port").innerText()}`;
        assert.equal((await join(address, bot("ai"))).aborted, 1);
        await announced(ann, "A program at 127.0.0.1, which is not this device, was turned away.");
        await press(ann, "That one is mine");
        await ann.getByText("turned away").waitFor({ state: "hidden" });
        assert.equal((await join(address, bot("ai"))).aborted, 0);
        await announced(ann, /Last game: It (won|lost)/);

        await lobby.stop("SIGKILL");
        await press(ann, "Play the AI");
        await ann.getByText("so that was not sent").waitFor();
      } finally {
        await Promise.all([lobby.stop(), nginx.stop("SIGTERM")]);
      }
    },
  );
}
