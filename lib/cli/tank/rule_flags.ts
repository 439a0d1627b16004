import { type Command, Option } from "commander";
import { InputError } from "../../common/errors.ts";
import { parseJson } from "../../common/schemas.ts";
import { listed, quote } from "../../common/text.ts";
import {
  checkedRules,
  LARGEST_MAP,
  MAX_PLAYERS,
  PRESETS,
  type Rules,
  SMALLEST_MAP,
} from "../../tank/rules/rules.ts";
import { secondsValue, wholeNumber } from "../flags.ts";

export interface RuleFlags {
  readonly rules: keyof typeof PRESETS;
  readonly size?: number;
  readonly players?: number;
  readonly duration?: number;
  readonly startDelay?: number;
  readonly rule?: readonly string[];
}

export function sizeFlag(description: string): Option {
  return new Option("--size <N>", description).argParser(wholeNumber(SMALLEST_MAP, LARGEST_MAP));
}

export function addRuleFlags(command: Command, defaultSeconds = 900): Command {
  return command
    .addOption(
      new Option("--rules <PRESET>", "the set of rules").choices(Object.keys(PRESETS)).default(
        "documented",
      ),
    )
    .addOption(sizeFlag("the side of the map (default: 20, or 10 with the original rules)"))
    .option("--players <N>", "the number of seats (default: 5)", wholeNumber(1, MAX_PLAYERS))
    .option("--duration <SECONDS>", "the length of a game", secondsValue, defaultSeconds)
    .option(
      "--rule <NAME=VALUE>",
      "change one rule, such as bulletSpeed=6; may be repeated",
      (text, earlier: string[] = []) => [...earlier, text],
    );
}

export function rulesFrom(flags: RuleFlags): Rules {
  const preset = PRESETS[flags.rules];
  const inMs = (seconds: number | undefined, otherwise: number): number =>
    seconds === undefined ? otherwise : Math.round(seconds * 1000);
  return checkedRules({
    ...preset,
    size: flags.size ?? preset.size,
    players: flags.players ?? preset.players,
    durationMs: inMs(flags.duration, preset.durationMs),
    startDelayMs: inMs(flags.startDelay, preset.startDelayMs),
    ...Object.fromEntries((flags.rule ?? []).map(parseSetting)),
  });
}

function parseSetting(text: string): [string, unknown] {
  const [name = "", value = ""] = text.split("=", 2);
  const names = Object.keys(PRESETS.documented);
  if (names.includes(name)) return [name, parseJson(value) ?? value];
  throw new InputError(`${quote(name)} is not a rule. The rules are ${listed(names)}.`);
}
