import { CELLS } from "../../lib/battleships/rules/cell.ts";
import { encodeFrame } from "../../lib/battleships/rules/wire.ts";
import { Fleet, join, type Player, serve } from "../../lib/mod.ts";
import { compileWithOldDeno } from "../offline/compile.ts";
import { ROOT, runTool } from "../toolchain.ts";
import type { Measurement } from "./subject.ts";
import { medians } from "./timing.ts";

const GAMES = 100;
const ROUNDS = 7;
/** Row by row, both sides need all 100 shots; the first to fire wins on the 199th of the game. */
const TURNS = 199;
const SHIPS = [
  "carrier A1 a",
  "destroyer A3 a",
  "cruiser A5 a",
  "sub A7 a",
  "tug A9 a",
  "tug I10 a",
];

async function engineGames(): Promise<void> {
  const fleet = Fleet.of(SHIPS);
  const player: Player = {
    placeFleet: () => fleet,
    chooseShot: ({ shots }) => CELLS[shots.length]!,
  };
  const options = { host: "127.0.0.1", port: 0, reveal: false };
  for (let game = 0; game < GAMES; game++) {
    const { promise: port, resolve } = Promise.withResolvers<number>();
    const served = serve(() => player, {
      ...options,
      onListen: ([address]) => resolve(address!.port),
    });
    await Promise.all([served, join(`127.0.0.1:${await port}`, () => player, options)]);
  }
}

async function bareGames(): Promise<void> {
  const [fire, miss] = (["fire", "miss"] as const).map((type) =>
    encodeFrame({ type, cell: CELLS[0]! })
  );
  async function side(connection: Deno.TcpConn, firesOn: number): Promise<void> {
    const buffer = new Uint8Array(512);
    connection.setNoDelay(true);
    for (let turn = 0, unread = 0; turn < TURNS; turn++) {
      if (turn % 2 === firesOn) await connection.write(fire!);
      while (unread < fire!.length) unread += (await connection.read(buffer))!;
      unread -= fire!.length;
      if (turn % 2 !== firesOn) await connection.write(miss!);
    }
    connection.close();
  }
  for (let game = 0; game < GAMES; game++) {
    using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const [server, client] = await Promise.all([
      listener.accept(),
      Deno.connect({ hostname: "127.0.0.1", port: listener.addr.port }),
    ]);
    await Promise.all([side(server, 0), side(client, 1)]);
  }
}

export async function turn(): Promise<Measurement[]> {
  const [ours, bare] = (await medians(ROUNDS, engineGames, bareGames)).map((ms) =>
    1000 * ms / GAMES / TURNS
  ) as [number, number];
  return [{
    name: "A turn over loopback, answers checked",
    result: `${ours.toFixed(1)} µs, ${(ours / bare).toFixed(2)}×`,
    baseline: `${bare.toFixed(1)} µs for the bare bytes`,
    target: "≤ 2.5×",
    isMet: ours <= 2.5 * bare,
  }];
}

export async function startup(): Promise<Measurement[]> {
  const folder = await Deno.makeTempDir();
  try {
    const [program, empty] = [`${folder}/battleships`, `${folder}/empty`];
    const built = await runTool(Deno.execPath(), [
      "run",
      "-A",
      `${ROOT}tools/compile.ts`,
      "--output",
      program,
    ]);
    await Deno.writeTextFile(`${empty}.js`, "");
    if (built.includes("offline")) await compileWithOldDeno(folder, ["empty.js"], empty);
    else {
      const args = ["compile", "--no-config", "--output", empty, "empty.js"];
      await runTool(Deno.execPath(), args, { cwd: folder });
    }
    const [ours, bare] = await medians(
      51,
      () => runTool(program, ["--version"]),
      () => runTool(empty, []),
    ) as [number, number];
    return [{
      name: `\`--version\`, on ${/Deno [\d.]*\d/.exec(built)![0]}`,
      result: `${ours.toFixed(1)} ms, ${(ours / bare).toFixed(2)}×`,
      baseline: `${bare.toFixed(1)} ms for an empty binary`,
      target: "≤ 1.5×",
      isMet: ours <= 1.5 * bare,
    }];
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
