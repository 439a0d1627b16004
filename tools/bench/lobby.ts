import { CELLS, formatCell } from "../../lib/battleships/rules/cell.ts";
import { formatShip } from "../../lib/battleships/rules/ship.ts";
import { percentile } from "../../lib/common/statistics.ts";
import { sleep } from "../../lib/common/wait.ts";
import { bot, Fleet, join, Random } from "../../lib/mod.ts";
import { LobbyClient } from "./lobby_client.ts";
import { type Measurement, Subject } from "./subject.ts";

const VISITORS = 500;
const PROGRAMS = 50;
const PLAY_MS = 40_000;
/** A quick person's. Each game then has a move a second. */
const THINK_MS = { least: 500, most: 1500 };
const PROGRAM_MOVE_MS = 100;
const BROWSER = "browser";
const SOAK_GAMES = 10_000;
/** Each pair may start only so many games a second. */
const SOAK_PAIRS = 40;

async function withLobby<T>(work: (server: Subject, door: string) => Promise<T>): Promise<T> {
  const folder = await Deno.makeTempDir();
  const server = Subject.server("lobby", "--no-open", "--results", `${folder}/lobby.jsonl`);
  try {
    await server.port;
    return await work(server, /opens (\S+)/.exec(server.output)![1]!);
  } finally {
    await server.stop();
    await Deno.remove(folder, { recursive: true });
  }
}

async function enterAll(door: string, count: number): Promise<LobbyClient[]> {
  const visitors: LobbyClient[] = [];
  while (visitors.length < count) {
    // They all come from one address, which the door lets in only so fast.
    await LobbyClient.enter(door, `Visitor ${visitors.length}`, BROWSER)
      .then((visitor) => visitors.push(visitor), () => sleep(100));
  }
  return visitors;
}

interface Manner {
  readonly ships: readonly string[];
  readonly shots: readonly string[];
  readonly think: () => Promise<void>;
}

/** Plays one game between two visitors. `onShown` is told how long each shot took to reach the other. */
async function playGame(
  pair: readonly LobbyClient[],
  names: readonly string[],
  { ships, shots, think }: Manner,
  onShown: (milliseconds: number) => boolean,
): Promise<void> {
  const viewOf = (visitor: LobbyClient) =>
    visitor.state?.page === "lobby-game" ? visitor.state.board.view : undefined;
  for (const [n, visitor] of pair.entries()) {
    while (await visitor.send({ type: "challenge", name: names[1 - n] })) await sleep(200);
  }
  for (const visitor of pair) {
    await visitor.until(() => viewOf(visitor)?.phase === "placing");
    await visitor.send({ type: "place", ships });
  }
  await Promise.all(pair.map((visitor) => visitor.until(() => viewOf(visitor)?.first)));
  let turn = pair.findIndex((visitor) => viewOf(visitor)!.first === "you");
  for (let goesOn = true; goesOn; turn = 1 - turn) {
    const [mover, other] = [pair[turn]!, pair[1 - turn]!];
    const fired = viewOf(other)!.opponentShots.length;
    await think();
    const sentAt = performance.now();
    const sending = mover.send({ type: "fire", cell: shots[fired] });
    await other.until(() => viewOf(other)!.opponentShots.length > fired);
    goesOn = onShown(performance.now() - sentAt) && viewOf(other)!.phase !== "over";
    await sending;
  }
}

function eachPair(
  visitors: readonly LobbyClient[],
  work: (pair: LobbyClient[], names: string[]) => Promise<void>,
) {
  return Promise.all(
    Array.from({ length: visitors.length / 2 }, (_, n) =>
      work(
        visitors.slice(2 * n, 2 * n + 2),
        [2 * n, 2 * n + 1].map((id) => `Visitor ${id}`),
      )),
  );
}

/** Half of the programs have a visitor's port and page, and half use the open port. */
async function startPrograms(server: Subject, door: string, signal: AbortSignal): Promise<void> {
  const paced = (opponent: string) => {
    const player = bot("ai:hunt")(opponent);
    const chooseShot: typeof player.chooseShot = (view, ended) =>
      sleep(PROGRAM_MOVE_MS).then(() => player.chooseShot(view, ended));
    return { ...player, chooseShot };
  };
  for (let n = 0; n < PROGRAMS; n++) {
    let port = await server.port;
    if (n % 2 === 0) {
      const author = await LobbyClient.enter(door, `Author ${n}`, BROWSER);
      await author.send({ type: "program", opponent: "ai" });
      port = await author.until((state) => state.page === "lobby-hall" && state.program?.port);
    }
    join(`127.0.0.1:${port}`, paced, { games: Infinity, signal }).catch(() => {});
  }
}

async function crowd(server: Subject, door: string): Promise<Measurement[]> {
  const random = new Random(1);
  const over = new AbortController();
  await startPrograms(server, door, over.signal);
  const projector = new LobbyClient(/Open (\S+)/.exec(server.output)![1]!, BROWSER);
  const visitors = await enterAll(door, VISITORS);
  const delays: number[] = [];
  let [playing, endsAt] = [0, Infinity];
  await eachPair(visitors, (pair, names) => {
    let hasBegun = false;
    return playGame(pair, names, {
      ships: Fleet.random(1).ships.map(formatShip),
      shots: random.shuffled(CELLS).map(formatCell),
      think: () => sleep(random.between(THINK_MS.least, THINK_MS.most)),
    }, (milliseconds) => {
      if (!hasBegun && ++playing === VISITORS / 2) endsAt = performance.now() + PLAY_MS;
      hasBegun = true;
      if (endsAt < Infinity) delays.push(milliseconds);
      return performance.now() < endsAt;
    });
  });
  const [slow, mebibytes] = [percentile(delays, 0.99), server.mebibytes("peak")];
  over.abort();
  projector.leave();
  for (const visitor of visitors) visitor.leave();
  return [{
    name: "Lobby, 250 games and 50 programs: a move shown to the opponent, 99th percentile",
    result: `${slow.toFixed(0)} ms`,
    baseline: `${percentile(delays, 0.5).toFixed(1)} ms, the median`,
    target: "under 100 ms",
    isMet: slow < 100,
  }, {
    name: "The same: peak memory",
    result: `${mebibytes.toFixed(0)} MiB`,
    baseline: "",
    target: "under 400 MiB",
    isMet: mebibytes < 400,
  }];
}

/** Short games, since it is what a game leaves behind that is measured. */
async function soak(server: Subject, door: string): Promise<Measurement[]> {
  const visitors = await enterAll(door, 2 * SOAK_PAIRS);
  const manner = { ships: ["tug A1 across"], shots: ["A1", "B1"], think: () => Promise.resolve() };
  const samples: number[] = [];
  await eachPair(visitors, async (pair, names) => {
    while (samples.length < SOAK_GAMES) {
      await playGame(pair, names, manner, () => true);
      await Promise.all(
        pair.map((visitor) =>
          visitor.until((state) => state.page === "lobby-game" && state.board.offersRematch)
        ),
      );
      samples.push(server.mebibytes("now"));
    }
  });
  for (const visitor of visitors) visitor.leave();
  const [early, late] = [0.2, 0.8].map((from) =>
    percentile(samples.slice(from * SOAK_GAMES, (from + 0.2) * SOAK_GAMES), 0.5)
  ) as [number, number];
  return [{
    name: "Lobby: memory over games 8,000 to 10,000",
    result: `${late.toFixed(0)} MiB`,
    baseline: `${early.toFixed(0)} MiB over games 2,000 to 4,000`,
    target: "at most 1.2×",
    isMet: late <= 1.2 * early,
  }];
}

export async function lobby(): Promise<Measurement[]> {
  return [...await withLobby(crowd), ...await withLobby(soak)];
}
