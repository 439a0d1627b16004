import assert from "node:assert/strict";
import {
  LOBBY_FORMAT,
  type LobbyEvent,
  parseLobbyLog,
} from "../../../../lib/battleships/lobby/log.ts";
import { type OpenLobbyOptions, runLobby } from "../../../../lib/battleships/lobby/open.ts";
import type { DoorState, HostState } from "../../../../lib/battleships/page/lobby/state.ts";
import { Log, logAt } from "../../../../lib/common/log.ts";
import { join, Random } from "../../../../lib/mod.ts";
import { LobbyClient } from "../../../../tools/bench/lobby_client.ts";
import { scratchPath } from "../../../support/files.ts";
import { puppet } from "../../../support/peer.ts";
import { eventually } from "../../../support/tools.ts";

type Opening = Parameters<OpenLobbyOptions["onOpen"]>[0];

const eventsIn = (path: string) => [...parseLobbyLog(logAt(path))].map(({ event }) => event);

/** Runs a lobby in this process for as long as `visit` takes, or until the lobby fails. */
async function withLobby<T>(
  path: string,
  visit: (opening: Opening, log: Log<LobbyEvent>) => T | Promise<T>,
) {
  const log = await Log.open<LobbyEvent>(path, LOBBY_FORMAT);
  const opened = Promise.withResolvers<Opening>();
  const stopping = new AbortController();
  const running = runLobby({
    bots: new Map([["ai", { label: "AI", newPlayer: () => puppet(["tug A1 across"]) }]]),
    coach: () => Promise.resolve({}),
    moveMs: 600_000,
    random: new Random(1),
    host: "127.0.0.1",
    webPort: 0,
    port: 0,
    log,
    onOpen: opened.resolve,
    warn: assert.fail,
    signal: stopping.signal,
  });
  try {
    return await Promise.race([
      running,
      opened.promise.then((opening) => visit(opening, log)),
    ]) as T;
  } finally {
    stopping.abort();
    await running.catch(() => {});
    log.close();
  }
}

async function post(page: string, message: object) {
  const response = await fetch(`${page}messages`, {
    method: "POST",
    body: JSON.stringify(message),
  });
  await response.body?.cancel();
  return response.status;
}

const enter = (door: string, name: string, digit: string) =>
  post(door, { type: "enter", name, secret: digit.repeat(32) });

Deno.test("the host sees who comes in, and a refusal at the door stops nothing", async () => {
  await withLobby(scratchPath("lobby.jsonl"), async ({ url, hostUrl, programsAt }) => {
    const [host, door] = [new LobbyClient<HostState>(hostUrl), new LobbyClient<DoorState>(url)];
    assert.equal(await enter(url, "Ann", "a"), 204);
    assert.equal(await enter(url, "Bob", "a"), 400);
    assert.equal(await enter(url, "Cat", "c"), 204);
    const state = await host.until((state) => state.hall.people.length === 2 && state);
    assert.deepEqual(
      [state.hall.people.map(({ name }) => name), state.url, state.port, state.isDoorOpen],
      [["Ann", "Cat"], url, programsAt[0]!.port, true],
    );
    await host.send({ type: "door", isOpen: false });
    await door.until(({ isDoorOpen }) => !isDoorOpen);
    host.leave();
    door.leave();
  });
});

Deno.test("a restart keeps the door's address, and the host's pages of five earlier starts", async () => {
  const path = scratchPath("lobby.jsonl");
  const earlier: Opening[] = [];
  while (earlier.length < 6) earlier.push(await withLobby(path, (opening) => opening));
  await withLobby(path, async ({ url }) => {
    assert.match(url, /\/[0-9a-f]{16}\/$/);
    const here = (old: string) => new URL(new URL(old).pathname, url).href;
    assert.equal(here(earlier[0]!.url), url);
    const statuses = earlier.map(({ hostUrl }) =>
      post(here(hostUrl), { type: "door", isOpen: true })
    );
    assert.deepEqual(await Promise.all(statuses), [403, 204, 204, 204, 204, 204]);
  });
});

Deno.test("a guest's game on the open port is logged unrated, with the starter first", async () => {
  const path = scratchPath("lobby.jsonl");
  const firsts: string[] = [];
  await withLobby(path, async ({ programsAt: [address] }) => {
    await join(`127.0.0.1:${address!.port}`, () => ({
      ...puppet(["tug A1 across"]),
      observe: (event) => event.type === "start" && firsts.push(event.first),
    }));
    const game = await eventually(() => eventsIn(path).find((event) => event.type === "game"));
    assert.deepEqual(
      [game!.names.indexOf("ai"), game!.scores, game!.isRated],
      [firsts[0] === "you" ? 1 : 0, [1, 0], false],
    );
  });
});

Deno.test("a log that cannot be written stops the lobby", async () => {
  const visit = ({ url }: Opening, log: Log<LobbyEvent>) => {
    log.append = () => assert.fail("The disk is full.");
    enter(url, "Ann", "a").catch(() => {});
    return new Promise(() => {});
  };
  await assert.rejects(withLobby(scratchPath("lobby.jsonl"), visit), /The disk is full/);
});
