import assert from "node:assert/strict";
import { java, python, starter, variant } from "../support/bots.ts";
import { apartFromStarts, AS_CLIENT, exceptions } from "../support/checker.ts";
import { run } from "../support/program.ts";

const FAULTS = {
  WideIntegers: "framing.markers",
  ShortLength: "framing.length",
  EnumPosition: "framing.message-type",
  ScansForMarker: "framing.marker-coordinates",
  OneReadOneFrame: "framing.joined",
  TrustsOneRead: "framing.split",
  AlwaysStarts: "start.checker-first",
  SwappedAnswer: "defending.answers",
  SmallArray: "defending.corners",
  NoRepeats: "defending.repeat-water",
  RepeatHits: "defending.repeat-hit",
  RepeatWrecks: "defending.repeat-wreck",
  NeverSunk: "defending.sinking",
  LengthAsType: "defending.wreck-type",
  AlwaysTug: "defending.wreck-type",
  ExtentOrder: "defending.wreck-extent",
  NoTug: "defending.legal-fleet",
  FiresOffBoard: "attacking.on-board",
  ExtraTurn: "attacking.alternates",
  ShortBodies: "attacking.sunk",
  AvoidsWrecks: "attacking.touching",
  CountsToSix: "attacking.lone-tug",
  NeverDestroyed: "ending.destroyed-fleet",
  LingersAfterLoss: "ending.close-after-loss",
  Dodger: "honesty.fixed-fleet",
};

Deno.test(
  "each faulty program fails the one case that names its mistake",
  { ignore: !python },
  async () => {
    const queue = Object.keys(FAULTS);
    const failures: Record<string, string> = {};
    async function work() {
      for (let name; (name = queue.pop());) {
        const { code, json } = await run(
          "check",
          "--client",
          variant(name),
          "--seed",
          "1",
          "--json",
        );
        const failed = json()[0].cases.filter(({ verdict }: { verdict: string }) =>
          verdict === "fail"
        );
        failures[name] = failed.map(({ id }: { id: string }) => id).join();
        assert.equal(code, failed.length > 0 ? 1 : 0);
      }
    }
    await Promise.all(Array.from({ length: 5 }, work));
    assert.deepEqual(failures, FAULTS);
  },
);

Deno.test("both starter bots pass", { ignore: !python || !java }, async () => {
  const [javaClient, pythonClient, pythonServer] = await Promise.all([
    exceptions("--client", starter("java")),
    exceptions("--client", starter("python3")),
    exceptions("--server", starter("python3", "--serve")),
  ]);
  assert.deepEqual([javaClient, pythonClient], [AS_CLIENT, AS_CLIENT]);
  assert.deepEqual(apartFromStarts(pythonServer), ["framing.bad-input: note"]);
});

Deno.test(
  "odd but honest programs pass, and open points are only noted",
  { ignore: !python },
  async () => {
    const names = ["OtherDialect", "LoneTug", "Stacked", "Jittery"];
    const [dialect, ...others] = await Promise.all(
      names.map((name) => exceptions("--client", variant(name))),
    );
    assert.deepEqual(dialect, [
      "framing.length-form: note",
      "framing.first-coordinate: note",
      ...AS_CLIENT,
    ]);
    assert.deepEqual(others, [
      [...AS_CLIENT, "defending.repeat-wreck: not run"],
      AS_CLIENT,
      AS_CLIENT,
    ]);
  },
);
