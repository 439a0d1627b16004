import { CELLS } from "../../lib/battleships/rules/cell.ts";
import { percentile } from "../../lib/common/statistics.ts";
import { sleep } from "../../lib/common/wait.ts";
import { Fleet, join, type Player } from "../../lib/mod.ts";
import { type Measurement, Subject } from "./subject.ts";

const CROWD = 1000;
const SILENT = 100;
const SOAK_GAMES = 50_000;
const WARM_UP_GAMES = 10_000;
const SOAK_CLIENTS = 20;

const rowByRow: Player["chooseShot"] = ({ shots }) => CELLS[shots.length]!;

/** No client fires until all are connected, so that every game is open at once. */
async function playCrowd(
  bot: string,
): Promise<{ finished: number; summary: string; peak: number }> {
  const server = Subject.server("serve", "--forever", "--player", bot);
  const port = await server.port;
  const silent = await Promise.all(
    Array.from({ length: SILENT }, () => Deno.connect({ hostname: "127.0.0.1", port })),
  );
  const everyone = Promise.withResolvers<number>();
  const answerTimes: number[] = [];
  let started = 0;

  function newClient(): Player {
    let firedAt = 0;
    return {
      placeFleet: () => Fleet.random(),
      async chooseShot(view, signal) {
        if (view.shots.length === 0) await everyone.promise;
        firedAt = performance.now();
        return rowByRow(view, signal);
      },
      observe(event) {
        if (event.type === "start") {
          started++;
          if (started === CROWD) everyone.resolve(performance.now());
        }
        if (event.type === "shot" && event.by === "you") {
          answerTimes.push(performance.now() - firedAt);
        }
      },
    };
  }

  const tallies = await Promise.all(
    Array.from({ length: CROWD }, () => join(`127.0.0.1:${port}`, newClient)),
  );
  const rate = 1000 * CROWD / (performance.now() - await everyone.promise);
  const [finished, peak] = [
    tallies.filter(({ aborted }) => aborted === 0).length,
    server.mebibytes("peak"),
  ];
  for (const connection of silent) connection.close();
  await server.stop();
  const slow = percentile(answerTimes, 0.99);
  const summary = `${finished} finish, ${peak.toFixed(0)} MiB, ${
    rate.toFixed(0)
  } games/s, 99% answered in ${slow.toFixed(0)} ms`;
  return { finished, summary, peak };
}

export async function crowd(): Promise<Measurement[]> {
  const [ours, baseline] = [await playCrowd("ai"), await playCrowd("ai:random")];
  return [{
    name: "`serve --forever --player ai`: 1,000 games at once, 100 silent connections",
    result: ours.summary,
    baseline: `\`ai:random\`: ${baseline.summary}`,
    target: "all finish, under 400 MiB",
    isMet: ours.finished === CROWD && ours.peak < 400,
  }];
}

/** One game in 20 has a random full fleet. The rest have a lone Tug, which keeps them short. */
export async function soak(): Promise<Measurement[]> {
  const server = Subject.server("serve", "--forever", "--player", "ai");
  const address = `127.0.0.1:${await server.port}`;
  const loneTug = Fleet.of(["tug E5 across"]);
  let placed = 0;
  const player: Player = {
    placeFleet() {
      placed++;
      return placed % 20 === 0 ? Fleet.random() : loneTug;
    },
    chooseShot: rowByRow,
  };

  /** The median of samples taken all through the games, since the collector makes memory saw. */
  async function playSome(games: number): Promise<{ memory: number; descriptors: number }> {
    const samples: number[] = [];
    const sampler = setInterval(() => samples.push(server.mebibytes("now")), 200);
    await Promise.all(Array.from({ length: SOAK_CLIENTS }, async () => {
      for (let game = 0; game < games / SOAK_CLIENTS; game++) await join(address, () => player);
    }));
    clearInterval(sampler);
    await sleep(500);
    return { memory: percentile(samples, 0.5), descriptors: server.descriptors };
  }

  await playSome(WARM_UP_GAMES);
  const early = await playSome(WARM_UP_GAMES);
  await playSome(SOAK_GAMES - 3 * WARM_UP_GAMES);
  const late = await playSome(WARM_UP_GAMES);
  await server.stop();
  return [{
    name: "The same server, games 40,000 to 50,000",
    result: `${late.memory.toFixed(0)} MiB, ${late.descriptors} descriptors`,
    baseline: `games 10,000 to 20,000: ${
      early.memory.toFixed(0)
    } MiB, ${early.descriptors} descriptors`,
    target: "within 10%, no leak",
    isMet: late.memory <= 1.1 * early.memory && late.descriptors <= early.descriptors,
  }];
}
