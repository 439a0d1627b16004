import assert from "node:assert/strict";
import { bot, join } from "../../lib/mod.ts";
import type { LobbyClient } from "../../tools/bench/lobby_client.ts";
import { scratchFile, scratchPath } from "../support/files.ts";
import { boardIn, hallIn, startLobby } from "../support/lobby.ts";
import { run, startServer } from "../support/program.ts";

const test = (name: string, fn: () => Promise<void>) =>
  Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });

/** Windows has no signal to send, so there a program is ended and cannot choose its code. */
const INTERRUPTED = Deno.build.os === "windows" ? 1 : 130;

const phase = (visitor: LobbyClient, wanted: string) =>
  visitor.until((state) => boardIn(state)?.view.phase === wanted && boardIn(state));

test("two visitors play, a third watches, and nobody is sent a ship that is afloat", async () => {
  const log = scratchPath("lobby.jsonl");
  const lobby = await startLobby("--results", log);
  const [ann, bo, cy] = [
    await lobby.enter("Ann"),
    await lobby.enter("<b>Bo"),
    await lobby.enter("Cy"),
  ];
  const seen: string[] = [];
  const host = lobby.host();
  for (const page of [bo, cy, host]) {
    page.onState = (state: object) => seen.push(JSON.stringify(state));
  }
  await Promise.all([ann, bo].map((visitor) => visitor.until(hallIn)));
  assert.equal(await ann.send({ type: "challenge", name: "<b>Bo" }), "");
  await bo.until((state) => hallIn(state)?.challengers.includes("Ann"));
  await bo.send({ type: "challenge", name: "Ann" });
  await ann.send({ type: "place", ships: ["tug A1 across", "carrier A5 across"] });
  await ann.until((state) => boardIn(state)?.notice === "<b>Bo is still placing.");
  await bo.send({ type: "place", ships: ["tug J9 down"] });
  const { id } = await cy.until((state) => hallIn(state)?.hall.games[0]);
  await cy.send({ type: "watch", table: id });
  bo.onState = (state) => {
    seen.push(JSON.stringify(state));
    const { view } = boardIn(state) ?? {};
    if (view?.phase === "your-turn") bo.send({ type: "fire", cell: `D${view.shots.length + 1}` });
  };
  bo.onState(bo.state!);
  for (const [n, cell] of ["J9", "J10"].entries()) {
    await ann.until((state) => boardIn(state)?.view.shots.length === n);
    await phase(ann, "your-turn");
    await ann.send({ type: "fire", cell });
  }
  await cy.until((state) => hallIn(state)?.game?.view.outcome);
  const { leaderboard } = await host.until(({ hall }) => hall.leaderboard.length > 0 && hall);
  await lobby.stop();
  assert.deepEqual(seen.filter((text) => text.includes("carrier")), []);

  const [{ standings }] = (await run("tournament", "report", log, "--json")).json();
  assert.deepEqual(
    standings.map(({ rank, name, wins, losses, elo }: Record<string, unknown>) => ({
      rank,
      name,
      wins,
      losses,
      elo,
    })),
    leaderboard,
  );
  assert.match((await run("replay", log)).stdout, /Ann wins in 2 shots/);
});

test("a secret cannot be taken, and only the host's page can remove a visitor", async () => {
  const lobby = await startLobby();
  const [ann, host] = [await lobby.enter("Ann"), lobby.host()];
  await assert.rejects(lobby.enter("Ann"), /taken/);
  const secret = new URL(ann.url).pathname.replaceAll("/", "");
  const body = JSON.stringify({ type: "enter", name: "Eve", secret });
  assert.match(
    await (await fetch(`${lobby.door}messages`, { method: "POST", body })).text(),
    /Reload/,
  );
  assert.notEqual(await ann.send({ type: "remove", name: "Ann" }), "");
  await host.send({ type: "remove", name: "Ann" });
  assert.match(await ann.send({ type: "continue" }), /Open the whole address/);
  assert.equal((await lobby.stop()).code, INTERRUPTED);
});

test("a program plays on either port, and its author is shown the frames and the fault", async () => {
  const log = scratchPath("lobby.jsonl");
  const lobby = await startLobby("--results", log);
  assert.equal((await join(`127.0.0.1:${await lobby.process.port()}`, bot("ai:hunt"))).aborted, 0);
  const ann = await lobby.enter("Ann");
  await ann.send({ type: "program", opponent: "ai:random" });
  const { port } = await ann.until((state) => hallIn(state)?.program);
  const reported = (words: RegExp) =>
    ann.until((state) =>
      words.test(hallIn(state)?.program?.report ?? "") && hallIn(state)!.program
    );
  assert.equal((await join(`127.0.0.1:${port}`, bot("ai", 1))).wins, 1);
  assert.ok((await reported(/It won/)).frames.length > 10);
  const faulty = await Deno.connect({ hostname: "127.0.0.1", port });
  await faulty.write(new TextEncoder().encode("FIRE A1\n"));
  await reported(/Ann forfeits\. The program .*5/);
  faulty.close();
  await lobby.stop();
  const games = (await run("replay", log, "--json")).json();
  assert.deepEqual(games.map(({ verified }) => verified), [true, true, true]);
  assert.match((await run("tournament", "report", log)).stderr, /no rated game/);
});

test("a practice server outlives a script that runs out of shots", async () => {
  const server = startServer("--forever", "--player", `script:${scratchFile("moves", "A1")}`);
  const address = `127.0.0.1:${await server.port()}`;
  for (const _ of [1, 2]) assert.equal((await join(address, bot("ai:random"))).aborted, 1);
  await server.sees(/ran out of shots[^]*ran out of shots/);
  const { code, stderr } = await server.stop();
  assert.deepEqual([code, stderr.match(/ran out of shots/g)?.length], [INTERRUPTED, 2]);
});
