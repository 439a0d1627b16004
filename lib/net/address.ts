import { InputError } from "../common/errors.ts";
import { quote } from "../common/text.ts";

export const LOOPBACK = "127.0.0.1";

export interface Address {
  readonly host: string;
  readonly port: number;
}

/** Reads `host`, `host:port`, `[::1]:port` or a bare IPv6 address. */
export function parseAddress(text: string, defaultPort: number): Address {
  const trimmed = text.trim();
  const parts = /^\[([\w:.%-]+)\](?::(.*))?$/.exec(trimmed) ??
    /^([\p{L}\p{N}_.-]+)(?::([^:/]*))?$/u.exec(trimmed) ??
    /^([\da-f]*:[\da-f]*:[\w:.%-]*)$/i.exec(trimmed);
  if (!parts) {
    throw new InputError(
      `${quote(text)} is not an address. Write HOST or HOST:PORT, like localhost:${defaultPort}.`,
    );
  }
  const [, host, port = String(defaultPort)] = parts;
  if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > 65535) {
    throw new InputError(`${quote(port)} is not a port. Use a number from 1 to 65535.`);
  }
  return { host: host!, port: Number(port) };
}

export function formatAddress({ host, port }: Address): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}

export function isLoopback(host: string): boolean {
  return host.startsWith("127.") || host === "::1";
}
