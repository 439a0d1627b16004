import { type Fleet, randomFleet } from "../../lib/battleships/rules/fleet.ts";
import { InputError } from "../../lib/common/errors.ts";
import type { Random } from "../../lib/common/random.ts";
import { listed, printable, quote } from "../../lib/common/text.ts";
import { type NewPlayer, withChanges } from "../../lib/battleships/engine/player.ts";
import type { Seat, SeatContext } from "../seat.ts";
import { parsePlayerSpec } from "../spec.ts";
import { LEVELS } from "./ai/levels.ts";
import { LineHuman } from "./line_human.ts";
import { ScreenHuman } from "./screen_human.ts";
import { loadMoveFile, scriptPlayer } from "./script.ts";
import { WebPlayer } from "./web.ts";

export interface BotOptions {
  readonly random: Random;
  /** The AI that takes over when a script runs out of shots. */
  readonly fallback?: string;
  /** Whether an AI remembers an opponent between games. True by default. */
  readonly learning?: boolean;
}

export interface SeatOptions extends BotOptions, SeatContext {
  /** `random`, or a move file whose ships replace the player's own choice. */
  readonly fleet?: string;
}

/** Turns a player's name into a player. Every file is read and checked here, before any game. */
export function openSeat(text: string, options: SeatOptions): Seat {
  const nextFleet = options.fleet === undefined ? undefined : fleets(options.fleet, options.random);
  const seat = seatFor(text, options);
  if (!nextFleet) return seat;
  return {
    ...seat,
    newPlayer: (opponent) => withChanges(seat.newPlayer(opponent), { placeFleet: nextFleet }),
  };
}

function seatFor(text: string, options: SeatOptions): Seat {
  const { kind } = parsePlayerSpec(text, LEVELS);
  if (kind !== "human" && kind !== "web") return { newPlayer: openBot(text, options) };
  const person = kind === "web"
    ? new WebPlayer(options)
    : options.isFullScreen
    ? new ScreenHuman(options)
    : new LineHuman(options);
  return { newPlayer: () => person, person };
}

/** The players that need nobody at a screen. */
export function openBot(text: string, options: BotOptions): NewPlayer {
  const spec = parsePlayerSpec(text, LEVELS);
  if (spec.kind === "ai") return spec.level(options.random, options);
  if (spec.kind !== "script") throw new InputError(`${quote(text)} needs a person. Choose a bot.`);
  const moves = loadMoveFile(spec.path);
  const fallback = options.fallback === undefined
    ? undefined
    : openFallback(options.fallback, options);
  const random = options.random.fork("script");
  let games = 0;
  return (opponent) => {
    games++;
    return scriptPlayer(spec.path, moves, random.fork(games), fallback?.(opponent));
  };
}

function openFallback(text: string, options: BotOptions): NewPlayer {
  if (LEVELS.has(text.toLowerCase())) return openBot(text, options);
  throw new InputError(
    `Only an AI can finish a script's game, not ${quote(text)}: ${listed([...LEVELS.keys()])}.`,
  );
}

function fleets(source: string, random: Random): () => Fleet {
  let games = 0;
  if (source === "random") {
    return () => {
      games++;
      return randomFleet(random.fork(`fleet ${games}`));
    };
  }
  const { fleet } = loadMoveFile(source);
  if (fleet) return () => fleet;
  throw new InputError(`${printable(source)} has no ships. Add a line like "tug A1 across".`);
}
