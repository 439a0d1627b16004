// What games, lobbies and tournaments read: the wire, pages, move files and logs.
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
import { decodeText } from "../../lib/common/encoding.ts";
import { Random } from "../../lib/common/random.ts";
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
import { decoded, file, log, type Target, text } from "./target.ts";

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

function framesAfterLosing(input: Uint8Array): void {
  const protocol = new Protocol("client");
  const ship = { type: "tug", x: 0, y: 0, direction: "across" } as const;
  const [bow, stern, water] = [{ x: 0, y: 0 }, { x: 1, y: 0 }, { x: 5, y: 5 }];
  protocol.receive({ type: "player", starts: "server" });
  protocol.receive({ type: "fire", cell: bow });
  protocol.send({ type: "hit", cell: bow });
  protocol.send({ type: "fire", cell: water });
  protocol.receive({ type: "miss", cell: water });
  protocol.receive({ type: "fire", cell: stern });
  protocol.send({ type: "destroyed", cell: stern, ship });
  for (
    let frame;
    (frame = decodeFrame(input, 0, true));
    input = input.subarray(frame.bytes.length)
  ) {
    // Once the fleet is shown, the frames are for the rematch, and not for this game.
    if (protocol.state.due === "reveal") protocol.receive(frame.message);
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

const UPDATE = "G:P1;0,0;1;1;100;0;0:P2;0,9;0;1;90;700;725:2,4,0;4,1,3#";

export const GAME_TARGETS: Record<string, Target> = {
  frames: {
    // deno-fmt-ignore
    seeds: [Uint8Array.of(
      5, 2, 7, 8, 6, 5, 3, 13, 5, 6, 6, 5, 3, 10, 0, 0, 6, 5, 3, 12, 5, 5, 6, 5, 3, 10, 1, 0, 6,
      5, 8, 14, 6, 6, 16, 5, 6, 6, 6, 6, 5, 6, 10, 2, 2, 6, 5, 3, 11, 5, 6, 6, 5, 6, 21, 16, 5, 6, 6, 6, 6,
    )],
    run: frames,
  },
  "frames after a game": {
    // The winner shows its Tug, stays, and wants a rematch.
    // deno-fmt-ignore
    seeds: [Uint8Array.of(5, 6, 21, 16, 0, 1, 0, 0, 6, 5, 1, 24, 6, 5, 1, 25, 6)],
    run: framesAfterLosing,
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
  "tank page messages": {
    seeds: [text('{"type":"drive","command":"left"}')],
    run: (input) => parsePageMessage(decoded(input), TANK_MESSAGE),
  },
};
