import type { NewPlayer } from "../../lib/battleships/engine/player.ts";
import { InputError } from "../../lib/common/errors.ts";
import { Random } from "../../lib/common/random.ts";
import { listed, quote } from "../../lib/common/text.ts";
import { parsePlayerSpec } from "../spec.ts";
import { LEVELS } from "./ai/levels.ts";
import type { LearningOptions } from "./ai/strongest.ts";
import { loadMoveFile, scriptPlayer } from "./script.ts";

export interface BotOptions extends LearningOptions {
  readonly random: Random;
  /** The AI that takes over when a script runs out of shots. */
  readonly fallback?: string;
}

/** A built-in player, to play against. The same seed gives the same play. */
export function bot(name: "ai" | "ai:density" | "ai:hunt" | "ai:random", seed?: number): NewPlayer {
  return openBot(name, { random: new Random(seed) });
}

const DIFFICULTIES: Record<string, string> = {
  "ai:random": "Easy",
  "ai:hunt": "Medium",
  "ai:density": "Hard",
  "ai": "Strongest",
};

/** Every AI by name, with the strongest last, and its label for a menu. */
export function everyBot(random: Random): Map<string, { label: string; newPlayer: NewPlayer }> {
  const names = [...LEVELS.keys()].filter((name) => name !== "ai").concat("ai");
  return new Map(names.map((name) => {
    const label = DIFFICULTIES[name] ? `${DIFFICULTIES[name]} (${name})` : name;
    return [name, { label, newPlayer: openBot(name, { random: random.fork(name) }) }];
  }));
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
