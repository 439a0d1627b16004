import { type Address, formatAddress } from "../net/address.ts";

/** What a host tells the other players to type. */
export function invitation(command: string, [first, ...others]: readonly Address[]): string {
  const line = `Listening. To join, type: battleships ${command} ${formatAddress(first!)}`;
  if (others.length === 0) return line;
  return `${line}\nAlso reachable at ${others.map(formatAddress).join(", ")}`;
}
