import { InvalidArgumentError, Option } from "commander";
import { withCommas } from "../common/text.ts";

/** Timers overflow at about 24 days. */
const MAX_SECONDS = 1_000_000;

export function wholeNumber(low: number, high = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= low && Number(text) <= high) return Number(text);
    const range = high === Number.MAX_SAFE_INTEGER ? `${low} up` : `${low} to ${withCommas(high)}`;
    throw new InvalidArgumentError(`Give a whole number from ${range}.`);
  };
}

export function secondsValue(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= MAX_SECONDS) return Number(text);
  throw new InvalidArgumentError(`Give seconds, like 5 or 0.5, up to ${withCommas(MAX_SECONDS)}.`);
}

/** A time-limit flag in milliseconds, where 0 means no limit. */
export function limitMs(seconds: number | undefined): number | undefined {
  return seconds ? seconds * 1000 : undefined;
}

export function seedFlag(): Option {
  return new Option("--seed <N>", "fix every random choice").argParser(wholeNumber(0));
}

export function gamesFlag(description = "play this many games in turn"): Option {
  return new Option("--games <N>", description).argParser(wholeNumber(1));
}

export function hostFlag(): Option {
  return new Option("--host <HOST>", "listen on this address only (default: every interface)");
}

export function portFlag(port: number, description = "the port to listen on"): Option {
  return new Option("--port <PORT>", `${description}; 0 picks a free one`)
    .argParser(wholeNumber(0, 65535))
    .default(port);
}

export function webPortFlag(served: "page" | "pages"): Option {
  return new Option("--web-port <PORT>", `serve the ${served} on this port (default: a free one)`)
    .argParser(wholeNumber(0, 65535));
}

export function waitFlag(): Option {
  return new Option("--wait <SECONDS>", "keep trying a refused connection for this long")
    .argParser(secondsValue)
    .default(0);
}

export function startupFlag(): Option {
  return new Option(
    "--startup-timeout <SECONDS>",
    "the longest wait for a program to connect or listen; 0 for none",
  )
    .argParser(secondsValue)
    .default(15);
}

/** The end of a command's help. */
export function examples(...commands: string[]): string {
  const title = commands.length > 1 ? "Examples" : "Example";
  return `\n${title}:\n${commands.map((command) => `  battleships ${command}`).join("\n")}`;
}
