import assert from "node:assert/strict";
import { type GameOptions, playGame } from "../../../../lib/battleships/engine/game.ts";
import type { Player } from "../../../../lib/battleships/engine/player.ts";
import { playSeries } from "../../../../lib/battleships/engine/series.ts";
import { Endpoint } from "../../../../lib/battleships/engine/endpoint.ts";
import { Turns } from "../../../../lib/battleships/engine/turns.ts";
import { Random } from "../../../../lib/common/random.ts";
import { sleep } from "../../../../lib/common/wait.ts";
import { memoryTransports } from "../../../../lib/net/transport.ts";
import { outcomeOf, puppet } from "../../../support/peer.ts";
import { virtualTest } from "../../../support/virtual_time.ts";

type Answer = () => Promise<boolean>;

const never: Answer = () => new Promise(() => {});
const says = (afterMs: number, ...answers: boolean[]): Answer => async () => {
  await sleep(afterMs);
  return answers.shift() ?? false;
};

/** A series in which the first side wins each game. A side with no answer is a bot. */
async function series(answers: [Answer?, Answer?], options: Partial<GameOptions> = {}) {
  const pipes = [1, 2].map(() => memoryTransports(["a", "b"]));
  const players = [puppet(["tug A1 across"]), puppet(["tug A1 across"], ["J9"])];
  const sent: string[] = [];
  const tallies = await Promise.all(
    players.map((player, side) =>
      playSeries((game, _, sequel) =>
        playGame(player, pipes[game - 1]![side]!, {
          ...options,
          ...sequel,
          role: side === 0 ? "server" : "client",
          random: new Random(1),
          trace(line) {
            const [, name] = /^sent.*(STAY|REMATCH)/.exec(line) ?? [];
            if (name) sent.push(`${side} ${name}`);
          },
        }), { playAgain: answers[side] })
    ),
  );
  const games = tallies.map(({ wins, losses, aborted }) => [wins, losses, aborted].join(""));
  return { games: games.join(" "), sent: sent.join(), revealed: outcomeOf(players[1]!).revealed };
}

virtualTest(
  "a rematch is played only if both accept, and a refusal ends the other's wait",
  async () => {
    for (const fair of [false, true]) {
      const rows: [Answer, Answer, string][] = [
        [says(5, true), says(9, true), "200 020"],
        [says(5, true), says(9, false), "100 010"],
        [says(9, false), says(5, true), "100 010"],
        [() => Promise.resolve(false), never, "100 010"],
        [never, () => Promise.resolve(false), "100 010"],
        [never, says(5, false), "100 010"],
        [says(5, false), never, "100 010"],
      ];
      for (const [winner, loser, expected] of rows) {
        const { games, revealed } = await series([winner, loser], { fair });
        assert.deepEqual([games, revealed?.length], [expected, 1]);
      }
    }
  },
);

virtualTest("a bot is sent STAY only with a reveal, and never sends it", async () => {
  const no = says(5, false);
  assert.equal((await series([no, no])).sent, "0 STAY,1 STAY");
  assert.equal((await series([no, undefined])).sent, "0 STAY");
  assert.equal((await series([undefined, no])).sent, "");
  assert.equal((await series([no, no], { reveal: false })).sent, "");
});

virtualTest(
  "STAY is exchanged before either player is shown the end, which may be slow",
  async () => {
    const pipe = memoryTransports(["a", "b"]);
    const order: string[] = [];
    await Promise.all([undefined, ["J9"]].map((shots, side) => {
      const player: Player = {
        ...puppet(["tug A1 across"], shots),
        observe: ({ type }) => type === "end" && order.push("end"),
      };
      return playGame(player, pipe[side]!, {
        role: side === 0 ? "server" : "client",
        onStay() {},
        trace: (line) => /^sent.*STAY/.test(line) && order.push("STAY"),
      });
    }));
    assert.deepEqual(order, ["STAY", "STAY", "end", "end"]);
  },
);

virtualTest("a rematch that is left before a shot is answered counts for nothing", async () => {
  const [near, far] = memoryTransports(["a", "b"]);
  const outcome = playGame(puppet(["tug A1 across"]), near, { role: "server", isRematch: true });
  await far.read();
  far.close();
  assert.equal((await outcome).wasDeclined, true);
});

virtualTest("a result does not wait for the STAY of a peer that keeps its end open", async () => {
  // A loser still gives the winner a second to reveal its fleet.
  for (const [ours, theirs, limitMs] of [["A1", "J9", 100], ["J9", "A1", 1100]] as const) {
    const firing = (first: string) => puppet(["tug A1 across"], [first, "B1"]);
    const [near, far] = memoryTransports(["a", "b"]);
    const peer = new Turns(firing(theirs), new Endpoint(far, { role: "server" }), {
      starts: "server",
      timeoutMs: undefined,
      signal: new AbortController().signal,
    });
    const started = performance.now();
    let shownAfterMs = Infinity;
    await Promise.all([
      peer.playUntilFinished(),
      playSeries(async (_game, _counter, sequel) => {
        const outcome = await playGame(firing(ours), near, { ...sequel, role: "client" });
        shownAfterMs = performance.now() - started;
        assert.equal(outcome.result, ours === "A1" ? "win" : "loss");
        return outcome;
      }, { playAgain: says(5, false) }),
    ]);
    assert.ok(shownAfterMs < limitMs, `${shownAfterMs} ms`);
  }
});
