import assert from "node:assert/strict";
import { Random } from "../../../../lib/common/random.ts";
import { IS_WINDOWS } from "../../../../lib/common/system.ts";
import { sleep } from "../../../../lib/common/wait.ts";
import type { QueuedListener } from "../../../../lib/net/network.ts";
import { memoryTransports } from "../../../../lib/net/transport.ts";
import { TankGame } from "../../../../lib/tank/engine/game.ts";
import { writeText } from "../../../../lib/tank/engine/text_stream.ts";
import { withDialect } from "../../../../lib/tank/referee/dialect.ts";
import { playMatch } from "../../../../lib/tank/referee/match.ts";
import { countsIn } from "../../../../lib/tank/referee/measures.ts";
import { eventsOf } from "../../../../lib/tank/referee/moves.ts";
import { mapOf, type TankTournament } from "../../../../lib/tank/referee/schedule.ts";
import { SeatedPrograms } from "../../../../lib/tank/referee/seated_programs.ts";
import type { Dialect } from "../../../../lib/tank/rules/message.ts";
import { PRESETS } from "../../../../lib/tank/rules/rules.ts";
import { newTally } from "../../../../lib/tank/rules/tally.ts";
import { World } from "../../../../lib/tank/rules/world.ts";
import type { GameResult } from "../../../../lib/tournament/game_result.ts";
import { fakeMachine, launchOf } from "../../../support/fake_machine.ts";
import { withPortsInMemory } from "../../../support/fake_system.ts";
import { eventually } from "../../../support/tools.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import { setupOf, tankOf } from "../rules/fixtures.ts";

const { signal } = new AbortController();
const shell = (script: string) => ({
  launch: launchOf({ command: { words: ["/bin/sh", "-c", script] } }),
  site: {},
});
const TOURNAMENT: TankTournament = {
  kind: "tank",
  seed: 1,
  maps: 2,
  rules: { ...PRESETS.documented, durationMs: 4000 },
  entrants: ["Ann", "Bo"].map((name) => ({ name, source: "ai" })),
};

virtualTest(
  "a program is called back if it closes after joining, on the port that it names",
  async () => {
    async function callback(text: string, closes: boolean, dialect?: Dialect) {
      const { machine } = fakeMachine(async ({ connect, args: [host, port] }) => {
        const transport = await connect(host!, Number(port));
        await writeText(transport, text);
        if (!closes) await transport.read();
      });
      return (await withDialect(launchOf(), machine, { dialect }, { startupMs: 1000, signal }))
        .fixedCallback;
    }
    assert.equal(await callback("JOIN#", false), undefined);
    assert.equal(await callback("JOIN#", true), 7000);
    assert.equal(await callback("7005;JOIN#", true), 7005);
    assert.equal(await callback("JOIN#", true, "documented"), undefined);
    assert.equal(await callback("JOIN#", false, "original"), 7000);
  },
);

virtualTest(
  "a game in lockstep moves on as soon as its clients answer, and waits for no bot",
  async () => {
    const bots = [{ name: "Bot", player: { nextCommand: () => undefined } }];
    const game = new TankGame(setupOf({ durationMs: 10_000 }), {
      random: new Random(1),
      lockstep: true,
      bots,
    });
    const client = {
      name: "Ann",
      deliver({ type }: { type: string }) {
        if (type === "update") sleep(5).then(() => game.command(client, "shoot"));
      },
    };
    game.state.join(client);
    game.state.startNow();
    const { tallies } = await game.run(signal);
    assert.ok(tallies![0]!.shots >= 9, `${tallies![0]!.shots} shots`);
    assert.ok(performance.now() < 2000, `${performance.now()} ms`);
  },
);

Deno.test("a program that joins has its given name, and forfeits only if it fails", {
  ignore: IS_WINDOWS,
}, () => {
  function join(listener: QueuedListener) {
    const [near, far] = memoryTransports(["127.0.0.1", "server"]);
    listener.offer(near);
    writeText(far, "JOIN#");
  }
  return withPortsInMemory(join, async () => {
    const game = new TankGame(setupOf(), { random: new Random(1) });
    const programs = new SeatedPrograms(game, { dialect: "documented" }, signal);
    try {
      assert.equal(programs.isAnyPlaying, false);
      assert.equal(await programs.seat(shell("exit 0"), 0, "Ann"), undefined);
      assert.equal(await programs.seat(shell("echo oops; exit 3"), 1, "Bo"), undefined);
      assert.deepEqual([game.state.scene().names, programs.isAnyPlaying], [["Ann", "Bo"], true]);
      await eventually(async () => (await programs.crashes()).length > 0);
    } finally {
      await programs.close();
    }
    assert.deepEqual(await programs.crashes(), [{
      seat: 1,
      reason: "It failed during the game. It exited with status 3.",
      output: ["oops"],
    }]);
  });
});

Deno.test("an entrant that never joins forfeits, and its idle tank keeps its seat", {
  ignore: IS_WINDOWS,
}, () =>
  withPortsInMemory(() => {}, async () => {
    const results: GameResult[] = [];
    const end = await playMatch(TOURNAMENT, { firstGame: 2, games: 1, players: [1, 0] }, {
      entrants: [{ name: "Bo", source: "", program: shell("exit 3") }, { name: "Ann", source: "" }],
      openBot: () => () => ({ nextCommand: () => "left" }),
      emit: (result) => results.push(result),
      isAlone: false,
      signal,
    });
    const reason = "The program exited with status 3 and did not join 127.0.0.1:40000.";
    assert.deepEqual([end, results[0]!.forfeits], ["played", [{ seat: 0, reason, output: [] }]]);
    assert.equal(results[0]!.moves, "1333l1,1000l1,1000l1");
    assert.deepEqual(eventsOf(results[0]!, TOURNAMENT).at(-1), {
      type: "forfeit",
      seat: 0,
      reason,
    });
  }));

Deno.test("the early games go map by map, and so do a late entrant's", () => {
  const late = {
    ...TOURNAMENT,
    entrants: [...TOURNAMENT.entrants, { name: "Cy", source: "" }],
    firstLate: 2,
  };
  assert.deepEqual([1, 2, 3, 4, 5, 6, 7, 8].map((game) => mapOf(late, game)), [
    1,
    1,
    2,
    2,
    1,
    1,
    2,
    2,
  ]);
});

Deno.test("a result keeps each tank's counts and how it died, without the zeros", () => {
  const scene = {
    ...new World(setupOf({ water: [{ x: 1, y: 0 }] }), 3).scene([]),
    tanks: [tankOf(), tankOf({ seat: 1, x: 1, health: 0 }), tankOf({ seat: 2, health: 0 })],
    tallies: [{ ...newTally(), shots: 2, refusals: { OBSTACLE: 3 } }, newTally(), newTally()],
  };
  assert.deepEqual(countsIn(scene), [{ shots: 2, OBSTACLE: 3 }, { drowned: 1 }, { shot: 1 }]);
});
