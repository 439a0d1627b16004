import type { Table } from "../standings.ts";

/** How one entrant did against another. A tie counts half to each. */
export interface HeadToHead {
  readonly games: number;
  readonly won: number;
  readonly lost: number;
  readonly bothForfeited: number;
}

/** `row` and `rival` are places in the list of standings. */
export function headToHead({ crossTable, details }: Table, row: number, rival: number): HeadToHead {
  const games = details.profiles[row]!.meetings[rival]!;
  const [won, lost] = [crossTable[row]![rival]!, crossTable[rival]![row]!];
  return { games, won, lost, bothForfeited: games - won - lost };
}

/** A background that is greener or redder the more one-sided the meeting was. */
export function shadeOf({ won, lost }: HeadToHead): string | undefined {
  if (won === lost) return undefined;
  const strength = (0.45 * Math.abs(won - lost) / (won + lost)).toFixed(2);
  return `background:rgb(${won > lost ? "30 160 90" : "220 70 60"}/${strength})`;
}
