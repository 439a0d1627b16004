import assert from "node:assert/strict";
import { retryInOtherDialect } from "../../../../lib/battleships/engine/dialect_retry.ts";
import { Door } from "../../../../lib/battleships/engine/door.ts";
import { DECLINED, playGame } from "../../../../lib/battleships/engine/game.ts";
import { play } from "../../../../lib/battleships/engine/play.ts";
import { playSeries, type SeriesOptions } from "../../../../lib/battleships/engine/series.ts";
import type { Exchange } from "../../../../lib/battleships/rules/dialect_clues.ts";
import type { Outcome } from "../../../../lib/battleships/rules/view.ts";
import { Finished } from "../../../../lib/common/errors.ts";
import { sleep } from "../../../../lib/common/wait.ts";
import { memoryTransports } from "../../../../lib/net/transport.ts";
import { bytes, puppet } from "../../../support/peer.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import { CLOSED } from "../check/situations.ts";

const tug = () => puppet(["tug A1 across"]);

Deno.test("a series counts each result, and ends at a refusal or a decline", async () => {
  const [win, loss, broken] = [{ result: "win" }, { result: "loss" }, {
    result: "aborted",
  }] as const;
  const gone = { ...broken, fault: "closed" } as const;
  const playAgain = () => Promise.resolve(true);
  const rows: [SeriesOptions, (Outcome | Error)[], string][] = [
    [{}, [win, win], "1 0 0"],
    [{ games: 6 }, [win, loss, loss, broken, broken, broken], "1 2 3"],
    [{ playAgain }, [win, loss, DECLINED, win], "1 1 0"],
    [{ playAgain }, [win, new Finished(), win], "1 0 0"],
    [{ playAgain }, [gone, win], "0 0 1"],
    [{ games: 2 }, [gone, win], "1 0 1"],
  ];
  for (const [options, outcomes, expected] of rows) {
    const { wins, losses, aborted } = await playSeries((game) => {
      const outcome = outcomes[game - 1]!;
      return outcome instanceof Error ? Promise.reject(outcome) : Promise.resolve(outcome);
    }, options);
    assert.equal(`${wins} ${losses} ${aborted}`, expected);
  }
});

Deno.test("only a game after those that were asked for, with the same opponent, is a rematch", async () => {
  const [win, left] = [{ result: "win" }, { result: "aborted", fault: "closed" }] as const;
  const outcomes = [win, win, left, DECLINED];
  const rematches: unknown[] = [];
  await playSeries(
    (game, _, { isRematch }) => {
      rematches.push(isRematch);
      return Promise.resolve(outcomes[game - 1]!);
    },
    { games: 2, playAgain: () => Promise.resolve(true) },
    { seatsNewcomers: true },
  );
  assert.deepEqual(rematches, [false, false, true, false]);
});

Deno.test("a tally has each side's own shots, and an opponent's bug is thrown", async () => {
  const { shots, opponentShots, wins } = await play(tug, () => puppet(["tug A1 across"], ["J9"]), {
    games: 8,
    seed: 1,
  });
  assert.deepEqual([wins, shots], [8, 16]);
  assert.ok(opponentShots > 8 && opponentShots < 16, "either may start");
  await assert.rejects(
    play(tug, () => ({ ...tug(), placeFleet: () => [] as never })),
    /must give a Fleet/,
  );
});

virtualTest(
  "only a server that closes within two seconds, without a word, has turned us away",
  async () => {
    for (
      const [role, sent, afterMs, expected] of [
        ["client", "", 1999, true],
        ["client", "", 2000, undefined],
        ["client", "5 2 7 9 6", 10, undefined],
        ["server", "", 10, undefined],
      ] as const
    ) {
      const [near, far] = memoryTransports(["a", "b"]);
      const outcome = playGame(tug(), near, { role });
      if (sent) await far.write(bytes(sent));
      await sleep(afterMs);
      far.close();
      assert.equal((await outcome).wasTurnedAway, expected);
    }
  },
);

Deno.test("another dialect is tried only if it could explain the fault, and kept if it does", async () => {
  const good = {
    sent: [{ type: "player", starts: "client" }],
    heard: [{ type: "fire", cell: { x: 1, y: 1 } }],
    fault: undefined,
  } as const;
  const mute = { heard: [], fault: CLOSED };
  const offBoard = (value: number) =>
    ({ fault: { kind: "cell-off-board", value, firstCoordinate: 0, bytes: bytes("") } }) as const;
  const rows: [Partial<Exchange>[], string][] = [
    [[{}], "body 0"],
    [[mute, {}], "body+end 0"],
    [[mute, mute, {}], "frame 0"],
    [[mute, mute, mute], "body 0"],
    [[offBoard(11)], "body 0"],
    [[offBoard(10), {}], "body 1"],
    [[offBoard(10), offBoard(0)], "body 0"],
    [[mute, offBoard(10), {}], "body+end 1"],
    [[{ ...offBoard(10), heard: [{ type: "fire", cell: { x: 0, y: 1 } }] }], "body 0"],
  ];
  for (const [games, expected] of rows) {
    let played = 0;
    const { dialect } = await retryInOtherDialect((dialect) =>
      Promise.resolve({ ...good, dialect, ...games[played++] })
    );
    assert.deepEqual([`${dialect.lengthByte} ${dialect.firstCoordinate}`, played], [
      expected,
      games.length,
    ]);
  }
});

Deno.test("closing a guest's stand-in closes the guest, or ends the wait for one", async () => {
  const [near, far] = memoryTransports(["guest", "host"]);
  const clients = [near];
  const door = new Door(
    () => clients.length > 0 ? Promise.resolve(clients.pop()) : new Promise(() => {}),
    () => {},
  );
  const present = door.nextGuest(() => {});
  await present.write(bytes("5"));
  present.close();
  assert.deepEqual([await far.read(), await far.read()], [bytes("5"), undefined]);
  const absent = door.nextGuest(() => {});
  absent.close();
  assert.equal(await absent.read(), undefined);
});

Deno.test("only the winner shows its fleet, and only if that is wanted", async () => {
  const loser = () => puppet(["tug A1 across"], ["J9"]);
  for (
    const [first, second, reveal, expected] of [[tug, loser, true, "sent"], [
      loser,
      tug,
      true,
      "received",
    ], [tug, loser, false, ""]] as const
  ) {
    const lines: string[] = [];
    await play(first, second, { reveal, seed: 1, trace: (line) => lines.push(line) });
    assert.equal(
      lines.filter((line) => line.includes("REVEAL")).map((line) => line.split(" ")[0]).join(),
      expected,
    );
  }
});

Deno.test("a host whose guest has left is alone while it is asked to wait for another", async () => {
  const answer = Promise.withResolvers<boolean>();
  const told: string[] = [];
  const onRematchNews = (news: string) => {
    told.push(news);
    answer.resolve(false);
  };
  const { aborted } = await playSeries(
    () => Promise.resolve({ result: "aborted", fault: "closed" }),
    { playAgain: () => answer.promise, onRematchNews },
    { seatsNewcomers: true },
  );
  assert.deepEqual([aborted, told], [1, ["alone", "declined"]]);
});
