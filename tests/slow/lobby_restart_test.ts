// With no browser, so that it runs on every system.
import assert from "node:assert/strict";
import { LobbyClient } from "../../tools/bench/lobby_client.ts";
import { scratchPath } from "../support/files.ts";
import { boardIn, hallIn, startLobby } from "../support/lobby.ts";

const afterShots = (visitor: LobbyClient, count: number) =>
  visitor.until((state) => {
    const view = boardIn(state)?.view;
    return view?.phase === "your-turn" && view.shots.length === count && view;
  });

Deno.test("a game with the AI carries on after the lobby is killed", {
  sanitizeOps: false,
  sanitizeResources: false,
}, async () => {
  const flags = ["--results", scratchPath("lobby.jsonl"), "--move-time", "600"];
  let lobby = await startLobby(...flags);
  let ann = await lobby.enter("Ann");
  try {
    await ann.until(hallIn);
    await ann.send({ type: "play", level: "ai:hunt" });
    await ann.send({ type: "place", ships: ["carrier A5 across", "tug J9 down"] });
    await afterShots(ann, 0);
    await ann.send({ type: "fire", cell: "E5" });
    const before = await afterShots(ann, 1);
    await lobby.stop("SIGKILL");

    lobby = await startLobby(...flags);
    ann = new LobbyClient(new URL(new URL(ann.url).pathname, lobby.door).href);
    assert.deepEqual(await afterShots(ann, 1), before);
    assert.equal(await ann.send({ type: "fire", cell: "A1" }), "");
    await afterShots(ann, 2);
  } finally {
    ann.leave();
    await lobby.stop();
  }
});
