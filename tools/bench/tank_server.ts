import { percentile } from "../../lib/common/statistics.ts";
import { sleep } from "../../lib/common/wait.ts";
import { TextStream, writeText } from "../../lib/tank/engine/text_stream.ts";
import { tcpTransport, type Transport } from "../../lib/net/transport.ts";
import { PRESETS } from "../../lib/tank/rules/rules.ts";
import { type Measurement, Subject } from "./subject.ts";

const SECONDS = 30;
const NUISANCES = 200;

/** Each returns when the server has closed it, or when it has done its worst, and is then repeated. */
const MISCHIEF: ((transport: Transport) => Promise<unknown>)[] = [
  (transport) => transport.read(),
  (transport) => writeText(transport, "x".repeat(65_536)).then(transport.read),
  (transport) => writeText(transport, "SHOOT#".repeat(10_000)).then(() => sleep(1000)),
  (transport) => writeText(transport, "JO").then(transport.read),
  (transport) => writeText(transport, "JOIN#").then(() => sleep(1000)),
];

/** How far the worst update strayed from its time. */
async function worstUpdate(nuisances: number): Promise<number> {
  const server = Subject.server("tank", "serve", "--duration", String(SECONDS));
  const port = await server.port;
  const dial = async (): Promise<Transport> =>
    tcpTransport(await Deno.connect({ hostname: "127.0.0.1", port }));
  const started = Promise.withResolvers<void>();
  let isOver = false;

  async function player(): Promise<number[]> {
    const transport = await dial();
    const stream = new TextStream(transport, 65_536);
    const arrivals: number[] = [];
    await writeText(transport, "JOIN#");
    for (let message; (message = await stream.next()) && message !== "GAME_FINISHED#";) {
      if (!message.startsWith("G:")) continue;
      started.resolve();
      arrivals.push(performance.now());
      await writeText(transport, arrivals.length % 2 ? "LEFT#" : "RIGHT#");
    }
    transport.close();
    // The last update marks the end, and is off the beat.
    const offsets = arrivals.slice(0, -1).map((at, n) => at - n * PRESETS.documented.updateMs);
    return offsets.map((offset) => offset - Math.min(...offsets));
  }

  const pests = Array.from({ length: nuisances }, async (_, n) => {
    await started.promise;
    while (!isOver) {
      const transport = await dial().catch(() => undefined);
      if (transport) await MISCHIEF[n % MISCHIEF.length]!(transport);
      transport?.close();
      await sleep(50);
    }
  });
  const delays = (await Promise.all(Array.from({ length: 5 }, player))).flat();
  isOver = true;
  await server.stop();
  await Promise.all(pests);
  return percentile(delays, 1);
}

export async function tank(): Promise<Measurement[]> {
  const [calm, besieged] = [await worstUpdate(0), await worstUpdate(NUISANCES)];
  return [{
    name: "The latest tank update, with five players and 200 misbehaving connections",
    result: `${besieged.toFixed(0)} ms late`,
    baseline: `${calm.toFixed(0)} ms with none`,
    target: "≤ 50 ms",
    isMet: besieged <= 50,
  }];
}
