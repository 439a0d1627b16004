import assert from "node:assert/strict";
import { Auditor } from "../../../lib/battleships/referee/auditor.ts";
import { formatShots } from "../../../lib/battleships/referee/moves.ts";
import { ElusiveDefender } from "../../../lib/battleships/rules/elusive_defender.ts";
import { randomLayout } from "../../../lib/battleships/rules/fleet.ts";
import type { Answer } from "../../../lib/battleships/rules/message.ts";
import { DOCKYARD } from "../../../lib/battleships/rules/ship.ts";
import { Random } from "../../../lib/common/random.ts";
import { firstFew } from "../../../lib/cli/records.ts";
import { headerLine } from "../../../lib/tournament/results.ts";
import { scratchFile } from "../../support/files.ts";
import { runHere } from "../../support/in_process.ts";
import { sample } from "../../support/released.ts";
import { headerOf, resultsOf } from "../../support/results.ts";

const RECORD = sample("record_v1.jsonl");
const GAMES = resultsOf([{ followUp: 1 }, { followUp: 0 }, { followUp: 0 }], [[0, 1], [0, 2]], 2);
const RESULTS = scratchFile(
  "results.jsonl",
  [headerLine(headerOf(["Zoé", "Bob", "Cat"], 2)), ...GAMES.toReversed(), GAMES[0]]
    .map((line) => `${JSON.stringify(line)}\n`).join(""),
);

Deno.test("what cannot be replayed is refused with the reason", async () => {
  const moves = scratchFile("moves.txt", "A1");
  const cases: [string[], RegExp][] = [
    [[scratchFile("empty.txt", "")], /empty.txt is empty/],
    [[sample("class_v2")], /is not a file/],
    [[sample("tank_record_v1.jsonl")], /use tank replay/],
    [[sample("tank_results_v2.jsonl")], /is the other game's/],
    [[sample("tank_results_v2.jsonl"), "--entrant", "ai"], /use tank replay/],
    [[moves, "--review"], /^--review shows a record/],
    [[moves, "--web"], /^--web shows a record/],
    [[RECORD, "--entrant", "ai"], /--entrant needs a tournament's results/],
    [[RECORD, "--game", "2"], /holds 1 game\./],
    [[RESULTS, "--game", "5"], /holds no game 5\./],
    [[RESULTS, "--entrant", "Bob", "--game", "3"], /holds no game 3 of Bob\./],
    [[RESULTS, "--entrant", "Dan"], /The entrants are Zoé, Bob and Cat\./],
  ];
  for (const [args, reason] of cases) {
    const { code, stderr } = await runHere("replay", ...args);
    assert.match(stderr, reason);
    assert.equal(code, 2);
  }
});

Deno.test("an entrant's games are listed once each, in order, from its own side", async () => {
  const { stdout } = await runHere("replay", RESULTS, "--entrant", "Zoé".normalize("NFD"));
  assert.deepEqual(
    [...stdout.matchAll(/^ +(\d) +(\w+) +(won|lost) in (\d+) shots$/gm)].map((row) => row.slice(1)),
    GAMES.map(({ game, shots }) => [`${game}`, game < 3 ? "Bob" : "Cat", "won", `${shots}`]),
  );
  const { json } = await runHere("replay", RESULTS, "--entrant", "Cat", "--game", "3", "--json");
  const [{ game, opponent, result, opponentShots, verified }, ...others] = json();
  assert.deepEqual(
    [game, opponent, result, opponentShots, verified, others],
    [3, "Zoé", "loss", GAMES[2]!.shots, true, []],
  );
});

Deno.test("one game of a tournament is told by name, shot by shot", async () => {
  const { stdout } = await runHere("replay", RESULTS, "--game", "2");
  assert.match(stdout, /^Game 2: Bob against Zoé\nBob fires at .*\nZoé fires at /);
  assert.equal(stdout.match(/ fires at /g)!.length, 2 * GAMES[1]!.shots!);
  assert.match(
    stdout,
    /Zoé wins in \d+ shots.\nVerified: every recorded move follows the rules.\n\n$/,
  );
});

Deno.test("a game with an entrant who is disqualified later has no winner, and no luck", async () => {
  const random = new Random(1);
  const audits = Array.from({ length: 12 }, () => {
    const dodger = new ElusiveDefender(randomLayout(random, DOCKYARD), random, () => true);
    const [auditor, shots] = [new Auditor(random), [] as Answer[]];
    while (shots.length < 75) shots.push(dodger.answer(auditor.chooseShot({ shots })));
    return { player: 1, moves: formatShots(shots) };
  });
  const lines = [
    headerLine(headerOf(["Zoé", "Bob", "Cat"], 2)),
    ...GAMES.with(1, { ...GAMES[1]!, audits }),
  ];
  const results = scratchFile("r.jsonl", lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  const reviewed = async (game: string) =>
    (await runHere("replay", results, "--game", game, "--review")).stdout;
  const voided = await reviewed("1");
  assert.match(
    voided,
    /no winner\.\nBob is disqualified, so this game counts for nobody\. It moves/,
  );
  assert.doesNotMatch(voided, /wins|luck/);
  assert.match(await reviewed("3"), /from luck[^]*Zoé wins/);
  assert.match(
    (await runHere("replay", results, "--entrant", "Bob")).stdout,
    /1 +Zoé +void\n +2 +Zoé +void/,
  );
});

Deno.test("only a person's own record is told with you and they", async () => {
  const toldAs = async (player: string) => {
    const text = Deno.readTextFileSync(RECORD).replace(/"player":"[^"]*"/, `"player":"${player}"`);
    return (await runHere("replay", scratchFile("record.jsonl", text))).stdout;
  };
  assert.match(await toldAs("Human"), /^Game 1, as seen by Human\n[^]*^You fire at/m);
  assert.match(await toldAs("ai"), /^ai fires at[^]*^Opponent fires at/m);
});

Deno.test("a record that was cut short is aborted, and one that was altered fails", async () => {
  const lines = Deno.readTextFileSync(RECORD).split("\n");
  const replayed = (lines: string[]) =>
    runHere("replay", scratchFile("record.jsonl", lines.join("\n")), "--json");
  const cut = await replayed([...lines.slice(0, 5), ""]);
  assert.deepEqual([cut.code, cut.json()[0].result, cut.json()[0].verified], [0, "aborted", true]);
  const altered = await replayed(lines.toSpliced(3, 1));
  assert.deepEqual([altered.code, altered.json()[0].verified], [1, false]);
  assert.match(altered.stderr, /record.jsonl:4: Game 1 fails verification/);
});

Deno.test("a page holds 200 games, or as many as reach 250,000 events", () => {
  const kept = (games: number, events: number) => firstFew(Array(games), () => events).length;
  assert.deepEqual([kept(201, 1), kept(9, 125_000), kept(9, 125_001)], [200, 3, 2]);
});

Deno.test("a file with no games is refused, even when no game is named", async () => {
  const results = scratchFile(
    "results.jsonl",
    `${JSON.stringify(headerLine(headerOf(["a", "b"], 2)))}\n`,
  );
  assert.match((await runHere("replay", results)).stderr, /holds no games\./);
  const { code, stderr } = await runHere(
    "replay",
    scratchFile("record.jsonl", '{"format":"battleships-record","version":1,"ty'),
  );
  assert.match(stderr, /record.jsonl holds 0 games\./);
  assert.equal(code, 2);
});
