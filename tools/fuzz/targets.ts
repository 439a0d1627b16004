import { InputError } from "../../lib/common/errors.ts";
import * as v from "valibot";
import { lobbyResults } from "../../lib/battleships/lobby/log.ts";
import { checkedName } from "../../lib/battleships/lobby/names.ts";
import { readSavedGames } from "../../lib/battleships/lobby/saved_games.ts";
import {
  DOOR_MESSAGE,
  HOST_MESSAGE,
  VISITOR_MESSAGE,
} from "../../lib/battleships/page/lobby/messages.ts";
import { NEW_GAME } from "../../lib/battleships/rules/view.ts";
import { parseAdjustments } from "../../lib/check/sheets/adjustments.ts";
import { readGradebook } from "../../lib/check/sheets/gradebook.ts";
import { decodeText } from "../../lib/common/encoding.ts";
import { attempt } from "../../lib/common/errors.ts";
import { Random } from "../../lib/common/random.ts";
import { splitCommand } from "../../lib/programs/command_line.ts";
import { formatRecipes, parseRecipes } from "../../lib/programs/operate/recipe.ts";
import { labelsOf, machineMade } from "../../lib/programs/unpack/sites/mod.ts";
import { parseNaming } from "../../lib/tank/rules/names.ts";
import { strongest } from "../../players/battleships/ai/strongest.ts";
import { parseMemory } from "../../players/battleships/memory.ts";
import { htmlReport } from "../../lib/tournament/html_report.tsx";
import { Ledger } from "../../lib/tournament/ledger.ts";
import { TOURNAMENT_GAMES } from "../../lib/cli/tournament/games.ts";
import { parseResults, type ResultsEntry } from "../../lib/tournament/results.ts";
import { csvReport, textReport } from "../../lib/tournament/text_reports.ts";
import { parseMoveFile } from "../../lib/battleships/rules/move_file.ts";
import { Protocol } from "../../lib/battleships/rules/protocol.ts";
import { parseRecord } from "../../lib/battleships/rules/record.ts";
import { verifyGame } from "../../lib/battleships/rules/verify.ts";
import { decodeFrame } from "../../lib/battleships/rules/wire.ts";
import { Pilot } from "../../lib/tank/engine/pilot.ts";
import type { LogSource } from "../../lib/common/json_lines.ts";
import { type Line, linesOf } from "../../lib/common/text_file.ts";
import { parseMoveFile as parseTankMoves } from "../../lib/tank/rules/move_file.ts";
import { framesOf } from "../../lib/tank/rules/playback.ts";
import { parseTankRecord } from "../../lib/tank/rules/record.ts";
import { parseMessage, parseRequest } from "../../lib/tank/rules/wire.ts";
import { renderArena } from "../../lib/tank/terminal/arena_screen.ts";
import { drawEnding } from "../../lib/battleships/terminal/boards.ts";
import { PAGE_MESSAGE as BATTLESHIPS_MESSAGE } from "../../lib/battleships/page/messages.ts";
import { PAGE_MESSAGE as TANK_MESSAGE } from "../../lib/tank/page/messages.ts";
import { parsePageMessage } from "../../lib/web/messages.ts";
import { strongestTank } from "../../players/tank/ai/strongest.ts";
import { ROOT } from "../toolchain.ts";

/** A parser, and what the program does with the result. It may throw only a `Failure`. */
export interface Target {
  /** Valid inputs, for mutation to start from. */
  readonly seeds: readonly Uint8Array[];
  readonly run: (input: Uint8Array) => void;
}

const file = (path: string): Uint8Array => Deno.readFileSync(ROOT + path);
const text = (...lines: string[]): Uint8Array => new TextEncoder().encode(lines.join(""));
const lines = (input: Uint8Array): Iterable<Line> => linesOf("input", [input]);
const log = (input: Uint8Array): LogSource => ({ name: "input", lines: () => lines(input) });
const decoded = (input: Uint8Array): string => new TextDecoder().decode(input);

/** Feeds frames to a client's state machine, which fires where each answer claims. */
function frames(input: Uint8Array): void {
  const protocol = new Protocol("client");
  for (let frame; (frame = decodeFrame(input)); input = input.subarray(frame.bytes.length)) {
    const { message } = frame;
    const { state } = protocol;
    if (state.due === "answer" && state.from === "you") {
      protocol.send({ type: "miss", cell: state.cell });
    }
    const next = protocol.state;
    if (next.due === "fire" && next.from === "you" && "cell" in message) {
      protocol.send({ type: "fire", cell: message.cell });
    }
    protocol.receive(message);
  }
}

function tankMessages(input: Uint8Array): void {
  const texts = decoded(input).split(/(?<=#)/);
  const dialect = texts[0]!.startsWith("I") ? "original" : "documented";
  const pilot = new Pilot(strongestTank());
  texts.forEach((message, second) => {
    parseRequest(message, dialect);
    parseNaming(message);
    pilot.hear(parseMessage(message, dialect), 1000 * second);
    pilot.poll(1000 * second);
  });
  renderArena(pilot.scene, { columns: 80, rows: 24 }, []);
}

function results(entries: Iterable<ResultsEntry>): void {
  let ledger: Ledger | undefined;
  for (const { header, result } of entries) {
    if (!result) {
      ledger = new Ledger(header);
      continue;
    }
    // Its verdict is ignored, so that false games reach the reports too.
    header.game.problemWith(result, header.tournament);
    ledger!.add(result);
    header.game.eventsOf(result, header.tournament);
  }
  if (!ledger) return;
  for (const report of [textReport, csvReport, htmlReport]) {
    report(ledger.summary(), ledger.header.game);
  }
}

function gradebook(input: Uint8Array): void {
  const sheet = readGradebook("input", input, { title: "Battleships" });
  const work = { name: "Ann Lee", mark: 91.7, maxMark: 100, comment: '=1, "é" <b>' };
  const { bytes } = sheet.fill([
    { ...work, site: "moodle", id: "5012", name: "Team 1" },
    { ...work, site: "canvas", id: "88123" },
    { ...work, site: "blackboard", id: "b_cho", name: "b_cho" },
  ]);
  const again = attempt(() => readGradebook("output", bytes, { title: "Battleships" }));
  if (again instanceof Error) throw new Error("The filled sheet is refused.", { cause: again });
}

const UPDATE = "G:P1;0,0;1;1;100;0;0:P2;0,9;0;1;90;700;725:2,4,0;4,1,3#";

export const TARGETS: Record<string, Target> = {
  frames: {
    // deno-fmt-ignore
    seeds: [Uint8Array.of(
      5, 2, 7, 8, 6, 5, 3, 13, 5, 6, 6, 5, 3, 10, 0, 0, 6, 5, 3, 12, 5, 5, 6, 5, 3, 10, 1, 0, 6,
      5, 8, 14, 6, 6, 16, 5, 6, 6, 6, 6, 5, 6, 10, 2, 2, 6, 5, 3, 11, 5, 6, 6, 5, 6, 21, 16, 5, 6, 6, 6, 6,
    )],
    run: frames,
  },
  "tank messages": {
    seeds: [
      text(
        "I:P1:2,4;4,1:0,7:3,1#S:P0;0,0;0:P1;0,9;0#L:3,3:9000#",
        UPDATE,
        UPDATE,
        "OBSTACLE;25#GAME_FINISHED#",
      ),
      text(
        "S:P1:0,0:0#ROSTER:P1;0,0;0;Zo%C3%AB:20#I:P1;0,0;0:P2;0,9;0:2,4;4,1:0,7:3,1#C:1,1:9000:900#",
        UPDATE,
        UPDATE,
        "TOO_QUICK#7001;JOIN#",
      ),
    ],
    run: tankMessages,
  },
  "move files": {
    seeds: [file("examples/moves.txt")],
    run: (input) => parseMoveFile("input", decodeText(input)),
  },
  "tank move files": {
    seeds: [file("examples/tank_moves.txt")],
    run: (input) => parseTankMoves("input", decodeText(input)),
  },
  recipes: {
    seeds: [file("tests/samples/recipe_v1.txt")],
    run: (input) => formatRecipes(parseRecipes("input", decodeText(input))),
  },
  adjustments: {
    seeds: [file("tests/samples/sheets/adjustments.csv")],
    run: (input) => parseAdjustments("input", input),
  },
  gradebooks: {
    seeds: ["moodle", "canvas", "blackboard", "brightspace"]
      .map((site) => file(`tests/samples/sheets/${site}.csv`)),
    run: gradebook,
  },
  records: {
    seeds: [file("tests/samples/record_v1.jsonl")],
    run(input) {
      for (const [, game] of parseRecord(log(input))) {
        drawEnding(verifyGame(game).view, 80);
      }
    },
  },
  "tank records": {
    seeds: [file("tests/samples/tank_record_v1.jsonl")],
    run(input) {
      for (const [, { events }] of parseTankRecord(log(input))) {
        const last = framesOf(events.map(({ event }) => event)).at(-1);
        if (last) renderArena(last, { columns: 80, rows: 24 }, []);
      }
    },
  },
  results: {
    seeds: [
      file("tests/samples/results_v1.jsonl"),
      file("tests/samples/results_v2.jsonl"),
      file("tests/samples/tank_results_v1.jsonl"),
    ],
    run: (input) => results(parseResults(log(input), TOURNAMENT_GAMES)),
  },
  "page messages": {
    seeds: [
      text('{"type":"place","ships":["tug A1 across","carrier J2 down"]}'),
      text('{"type":"fire","cell":"B7"}'),
      text('{"type":"rematch","accept":true}'),
    ],
    run: (input) => parsePageMessage(decoded(input), BATTLESHIPS_MESSAGE),
  },
  memories: {
    seeds: [file("tests/samples/memory_v1.jsonl")],
    run(input) {
      const games = parseMemory(log(input)).map(({ view }) => view);
      const player = strongest(new Random(1), { memory: { recall: () => games, keep() {} } })("");
      const { signal } = new AbortController();
      player.placeFleet(signal);
      player.chooseShot(NEW_GAME, signal);
    },
  },
  "lobby logs": {
    seeds: [file("tests/samples/lobby_v1.jsonl"), file("tests/samples/lobby_v2.jsonl")],
    run: (input) => results(lobbyResults(log(input), { ratedOnly: true })),
  },
  "a lobby's saved games": {
    seeds: [file("tests/samples/lobby_v2.jsonl.playing")],
    run: (input) => readSavedGames(log(input)),
  },
  "lobby messages": {
    seeds: [
      text('{"type":"enter","name":"Zoë","secret":"0123456789abcdef0123456789abcdef"}'),
      text('{"type":"challenge","name":"Ann"}'),
      text('{"type":"program","opponent":"ai:hunt"}'),
      text('{"type":"round","minutes":10}'),
    ],
    run(input) {
      const schema = v.union([DOOR_MESSAGE, VISITOR_MESSAGE, HOST_MESSAGE]);
      const message = parsePageMessage(decoded(input), schema);
      if (message.type === "enter") checkedName(message.name);
    },
  },
  "names in a download": {
    seeds: [
      text("Ann Lee_12_assignsubmission_file_a.py/Default group_assignsubmission_file"),
      text("team_1_LATE_4711_501_2_a.py/anon_k3Tq9_502_a.zip/bo_4712_text.html"),
      text("Lab_1_a_b_poging_2026-03-02-10-11-12.txt/Naam: Ann Lee (a_b)\nOpdracht: Lab_1"),
      text("71-900 - Bo - 2 mars 2026 9:30 p. m. - a.py/71-900 - Bo - 02-03-2026 0930"),
    ],
    run(input) {
      const names = decoded(input).split("/");
      const receipts = new Map(names.map((name, n) => [name, names[n + 1] ?? ""]));
      const labels = labelsOf(names.map((name) => ({ name, kind: "file" })), receipts);
      const strays = machineMade(names.filter((name) => !labels.has(name)));
      if (strays.length > 0) throw new InputError("These names fit no site.");
    },
  },
  "Windows commands": {
    seeds: [text(String.raw`py "C:\My Bots\bot.py" O'Brien 'a b' "say ""hi""" {port}`)],
    run: (input) => splitCommand(decoded(input), true),
  },
  "tank page messages": {
    seeds: [text('{"type":"drive","command":"left"}')],
    run: (input) => parsePageMessage(decoded(input), TANK_MESSAGE),
  },
};
