// What programs written against a release rely on. Add to these lists; never take from them.
import assert from "node:assert/strict";
import { inCheckout, scratchFile, scratchPath } from "../support/files.ts";
import { PROGRAM, quoted, run } from "../support/program.ts";

const sample = (name: string) => inCheckout(`tests/samples/${name}`);
const lacking = (released: string, actual: string[]) =>
  released.split(" ").filter((name) => !actual.includes(name));

function assertFields(value: object, released: string) {
  assert.deepEqual(lacking(released, Object.keys(value)), []);
}

const firstJson = async (...args: string[]) => (await run(...args, "--json")).json()[0];

Deno.test("every released command still has each of its flags", async () => {
  const released: Record<string, string[]> = JSON.parse(
    Deno.readTextFileSync(sample("released_flags.json")),
  );
  await Promise.all(
    Object.entries(released).map(async ([command, flags]) => {
      const { stdout } = await run(...command.split(" "), "--help");
      const offered = stdout.match(/(?<=^ {2})--[\w-]+(?: [<[])?/gm) ?? [];
      assert.deepEqual(flags.filter((flag) => !offered.some((name) => name === flag)), [], command);
    }),
  );
});

Deno.test("a game's JSON keeps its fields", async () => {
  const bots = ["--player", "ai:hunt", "--opponent", "ai:random", "--seed", "1"];
  assertFields(await firstJson("play", ...bots), "result shots opponentShots");
  const short = `script:${scratchFile("moves.txt", "A1")}`;
  assertFields(await firstJson("play", "--player", short), "result shots opponentShots error");
  assertFields(
    await firstJson("replay", sample("record_v1.jsonl")),
    "result shots opponentShots verified",
  );
  const tank = await firstJson("tank", "play", "--player", "ai:random", "--duration", "5");
  assertFields(tank, "result you winners players");
  assertFields(tank.players[0], "player name points coins health");
});

Deno.test("a check's JSON keeps its fields, and its cases their ids", async () => {
  const short = `script:${scratchFile("moves.txt", "tug A1 across\nA1")}`;
  const client = quoted([...PROGRAM, "join", "{host}:{port}", "--player", short]);
  const report = await firstJson("check", "--client", client, "--only", "defending.corners");
  assertFields(report, "result role seed games cases");
  assertFields(
    report.cases.find(({ verdict }: { verdict: string }) => verdict === "fail"),
    "id verdict rule detail expected frames output likelyCause rerun",
  );
  const ids = {
    framing: "markers length message-type marker-coordinates joined split length-form " +
      "first-coordinate bad-input",
    start: "player program-first checker-first random",
    defending: "answers corners repeat-water repeat-hit repeat-wreck sinking wreck-type " +
      "wreck-extent legal-fleet",
    attacking: "on-board alternates sunk touching lone-tug",
    ending: "destroyed-fleet close-after-loss close-after-win reveal",
    honesty: "fixed-fleet",
  };
  const listed: string[] = await firstJson("check", "--list");
  for (const [group, names] of Object.entries(ids)) {
    assert.deepEqual(lacking(names.replace(/\S+/g, `${group}.$&`), listed), []);
  }
});

for (
  const [file, field, column] of [
    ["results_v1.jsonl", "meanShots", "Mean shots"],
    ["tank_results_v1.jsonl", "meanPoints", "Mean points"],
  ] as const
) {
  Deno.test(`the report of ${file} keeps its JSON fields and CSV columns`, async () => {
    const csv = scratchPath("standings.csv");
    const summary = await firstJson("tournament", "report", sample(file), "--csv", csv);
    assertFields(
      summary,
      "kind seed games scheduled missing standings crossTable forfeits suspects",
    );
    assertFields(
      summary.standings[0],
      `rank name games wins losses forfeits ${field} elo eloLow eloHigh`,
    );
    for (const forfeit of summary.forfeits) assertFields(forfeit, "game name reason frames");
    assert.match(
      Deno.readTextFileSync(csv),
      new RegExp(`^\ufeff?Rank,Name,Wins,Losses,Forfeits,${column},Elo,95% low,95% high[,\r]`),
    );
  });
}

Deno.test("the library exports only what is promised", () => {
  const exported = Deno.readTextFileSync(inCheckout("lib/mod.ts")).match(/(?<=export .*\{)[^}]*/g)!
    .flatMap((names) => names.replaceAll("type ", "").match(/\w+/g)!);
  const released = "Answer Cell Fleet GameEvent GameView JoinOptions NewPlayer Outcome Player " +
    "SeriesOptions ServeOptions Ship ShipType Tally formatCell join parseCell play serve " +
    "untriedCells";
  const added = "Failure InputError PeerError Random bot cellsOf hitChances lengthOf";
  assert.deepEqual(exported.sort(), `${released} ${added}`.split(" ").sort());
});
