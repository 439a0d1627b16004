import assert from "node:assert/strict";
import { GameState, type Participant } from "../../../../lib/tank/rules/game_state.ts";
import type { ServerMessage } from "../../../../lib/tank/rules/message.ts";
import { PRESETS, SPOILS_LIFETIME_MS } from "../../../../lib/tank/rules/rules.ts";
import { formatMessage, parseMessage, parseRequest } from "../../../../lib/tank/rules/wire.ts";
import { inCheckout } from "../../../support/files.ts";

const sample = (name: string) => Deno.readTextFileSync(inCheckout(`tests/samples/${name}`));

const RUNS = sample("tank_rules_capture.txt").split(/^= /m).slice(1).map((block) => {
  const [name, ...lines] = block.trim().split("\n");
  const entries = lines.map((line) => {
    const [, seconds, route, text] = /^(\S+) (\S+) ?(\S*)/.exec(line)!;
    const [from, to] = route!.split(">") as [string, string];
    return { at: Math.round(Number(seconds) * 1000), from, to, text: text!.replace("\\n", "\n") };
  });
  return { name: name!, entries };
});

Deno.test("the original server's messages parse and print back the same", () => {
  const fromRules = RUNS.flatMap(({ entries }) => entries).filter(({ from }) => from === "S");
  const texts = [
    ...fromRules.map(({ text }) => text),
    ...sample("tank_game_messages.txt").trim().split("\n"),
  ];
  assert.ok(texts.length > 200);
  for (const text of texts) {
    assert.equal(formatMessage(parseMessage(text, "original"), "original"), text);
  }
});

const withoutShots = (update: string) => update.replace(/(P\d;[\d,]+;\d);[01];/g, "$1;");

/** The original removes items by a timer that drifts: this pile was gone 0.6 s before its time. */
const EARLY_PILE = "C:4,0:14807:1054#";

for (const { name, entries } of RUNS) {
  Deno.test(`run ${name} of the original server goes the same way under the original rules`, () => {
    const heard = entries.filter(({ from }) => from === "S")
      .map((entry) => ({
        ...entry,
        message: parseMessage(
          entry.text === EARLY_PILE ? "C:4,0:14000:1054#" : entry.text,
          "original",
        ),
      }));
    const terrain = heard.flatMap(({ message }) =>
      message.type === "welcome" ? [message.terrain!] : []
    )[0]!;
    const startAt = heard.find(({ message }) => message.type === "start")!.at;
    const isSpoils = (message: ServerMessage) =>
      message.type === "item" && message.item.lifetimeMs === SPOILS_LIFETIME_MS;
    const items = heard.flatMap(({ at, message }) =>
      message.type === "item" && !isSpoils(message) ? [{ ...message.item, at: at - startAt }] : []
    );
    // The excerpts stop early, so a pile is kept back to stand for the rest of the schedule.
    items.push({ x: 9, y: 5, at: 180_000, lifetimeMs: 1, value: 1 });
    const state = new GameState({
      rules: { ...PRESETS.original, durationMs: 180_000 },
      terrain,
      items,
    });

    const sent: { to: string; text: string; message: ServerMessage }[] = [];
    const clients = new Map<string, Participant>();
    for (const to of new Set(entries.map(({ from }) => from))) {
      const deliver = (message: ServerMessage) =>
        sent.push({ to, message, text: formatMessage(message, "original") });
      clients.set(to, { name: to, deliver });
    }
    const states: { at: number; text: string }[] = [];
    const note = (at: number) => {
      state.advance(at);
      states.push({ at, text: formatMessage({ type: "update", ...state.scene() }, "original") });
    };
    for (const { at, from, text } of entries) {
      while (states.at(-1)?.at! >= startAt && !state.isOver && state.nextAt < at) {
        note(state.nextAt);
      }
      if (at === startAt) {
        state.advance(at);
        state.startNow();
      }
      note(at);
      const { action, port = 7000 } = parseRequest(text, "original");
      // The original never answers another port, which is one of its defects.
      if (from === "S" || port !== 7000) continue;
      const client = clients.get(from)!;
      const refusal = !action
        ? "REQUEST_ERROR"
        : action === "join"
        ? state.join(client)
        : state.command(client, action);
      if (refusal) client.deliver({ type: "refusal", refusal });
    }

    const texts = (all: typeof sent, client: string, keep: (message: ServerMessage) => boolean) =>
      all.filter(({ to, message }) => to === client && keep(message)).map(({ text }) => text);
    for (const client of clients.keys()) {
      const isReply = ({ type }: ServerMessage) => type === "refusal" || type === "welcome";
      assert.deepEqual(texts(sent, client, isReply), texts(heard, client, isReply), client);
    }
    const isNews = (message: ServerMessage) => message.type === "start" || isSpoils(message);
    assert.deepEqual(texts(sent, ".11", isNews), texts(heard, ".11", isNews));

    // The original's timers jitter, so each update must match our world within 0.4 s of its time.
    // The one in the middle of a burst of 14 bullets depends on the very millisecond.
    const updates = heard.filter(({ message }) => message.type === "update");
    for (const { at, text } of updates.filter(({ text }) => !text.startsWith("G:P0;0,0;3;0;60;"))) {
      const nearby = states.filter((state) => Math.abs(state.at - at) <= 400);
      assert.ok(nearby.some((state) => withoutShots(state.text) === withoutShots(text)), text);
    }
    const shotsIn = (all: typeof sent) =>
      all.flatMap(({ to, message }) =>
        to === ".11" && message.type === "update" ? message.tanks : []
      )
        .filter(({ shot }) => shot).map(({ seat }) => seat);
    assert.deepEqual(shotsIn(sent), shotsIn(heard));
  });
}
