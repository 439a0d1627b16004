import type { AnyFleet, Player } from "../../../lib/battleships/engine/player.ts";
import type { Contender } from "../../../lib/battleships/referee/contender.ts";
import type { Answer } from "../../../lib/battleships/rules/message.ts";
import { Failure } from "../../../lib/common/errors.ts";
import { Random } from "../../../lib/common/random.ts";
import { periodicYield } from "../../../lib/common/wait.ts";
import { LEVELS } from "../ai/levels.ts";
import { LAYOUTS } from "../layouts.ts";
import { type Bout, hunter, spar, target } from "./sparring.ts";

/** By the key that reports use, the level that hunts the entrant's fleet. */
export const ATTACKERS = { density: "ai:density", learning: "ai" } as const;
export const MATCHES = {
  shooting: Object.keys(LAYOUTS).length,
  hiding: Object.keys(ATTACKERS).length,
};
/** An entrant cannot be rated if it breaks off more than this many games and a tenth of a match. */
const FORGIVEN_FAULTS = 2;

/** The answers to one side's shots, game by game. A game that was broken off is undefined. */
export type MatchShots = readonly (readonly Answer[] | undefined)[];

export interface RatedEntrant {
  readonly name: string;
  /** Starts it afresh, knowing nothing. */
  open(random: Random): Promise<Contender>;
}

/** Everything that was seen of one entrant. */
export interface Trials {
  readonly name: string;
  /** Its own shots, by kind of layout. */
  readonly shooting: Readonly<Record<string, MatchShots>>;
  /** The shots at its fleet, by attacker. Empty for a player that is there only for comparison. */
  readonly hiding: Readonly<Record<string, MatchShots>>;
  readonly faults: readonly string[];
}

export interface RateOptions {
  /** In each match. */
  readonly games: number;
  /** The same seed gives every entrant the same layouts. */
  readonly seed: number;
  readonly onGame: () => void;
  readonly signal: AbortSignal;
}

/** Plays a match against each kind of layout, and with `hides`, one against each attacker. */
export async function runTrials(
  subject: RatedEntrant,
  options: RateOptions & { hides: boolean },
): Promise<Trials> {
  const seeds = new Random(options.seed);
  const faults: string[] = [];
  const yieldToEvents = periodicYield(options.signal);

  async function match(
    label: string,
    partner: (random: Random) => Player<AnyFleet>,
  ): Promise<(Bout | undefined)[]> {
    const contender = await subject.open(seeds.fork(`entrant ${label}`));
    const bouts: (Bout | undefined)[] = [];
    try {
      while (bouts.length < options.games) {
        await yieldToEvents();
        const newPartner = (): Player<AnyFleet> => partner(seeds.fork(`${label} ${bouts.length}`));
        const bout = await spar(contender, newPartner, options.signal);
        bouts.push(bout.fault === undefined ? bout : undefined);
        options.onGame();
        if (bout.fault === undefined) continue;
        faults.push(bout.fault);
        const broken = bouts.filter((played) => !played).length;
        if (broken > Math.max(FORGIVEN_FAULTS, bouts.length / 10) || broken === options.games) {
          throw new Failure(`${subject.name} cannot be rated. ${bout.fault}`);
        }
      }
    } finally {
      await contender.close();
    }
    return bouts;
  }

  const shooting: Record<string, MatchShots> = {};
  for (const [name, layout] of Object.entries(LAYOUTS)) {
    const bouts = await match(name, (random) => target(layout(random), random));
    shooting[name.toLowerCase()] = bouts.map((bout) => bout?.theirs);
  }
  const hiding: Record<string, MatchShots> = {};
  for (const [key, level] of options.hides ? Object.entries(ATTACKERS) : []) {
    const newAttacker = LEVELS.get(level)!(seeds.fork(key), {});
    const bouts = await match(key, (random) => hunter(newAttacker("entrant"), random));
    hiding[key] = bouts.map((bout) => bout?.ours);
  }
  return { name: subject.name, shooting, hiding, faults };
}
