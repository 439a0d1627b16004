import { isCancel, select, text } from "@clack/prompts";
import { DEFAULT_PORT } from "../battleships/rules/wire.ts";
import { parseAddress } from "../net/address.ts";
import { attempt, InputError, Interrupted } from "../common/errors.ts";
import { stdout, takesEscapes } from "../terminal/output.ts";

const CHOICES = [
  { label: "Play the AI", value: "play" },
  { label: "Play the AI in the browser", value: "play --player web" },
  { label: "Host a game", value: "serve" },
  { label: "Join a game", value: "join" },
  { label: "Open a lobby for a whole room", value: "lobby" },
  { label: "Play Battle Tank", value: "tank play" },
  { label: "Show every command", value: "--help" },
];
const ADDRESS_QUESTION = "The address that the host printed";

/** Asks what to do, and gives the command line for it. */
export async function chooseCommand(): Promise<string[]> {
  const isPlain = !takesEscapes(stdout);
  const command = await chooseFrom("Battleships", CHOICES);
  if (command !== "join") return command.split(" ");
  const address = isPlain
    ? answered(prompt(`${ADDRESS_QUESTION}:`))
    : answered(await text({ message: ADDRESS_QUESTION, validate: addressProblem }));
  return ["join", address];
}

export async function chooseFrom(
  message: string,
  options: { label: string; value: string }[],
): Promise<string> {
  if (takesEscapes(stdout)) return answered(await select({ message, options }));
  stdout.line(message);
  options.forEach(({ label }, index) => stdout.line(`${index + 1}. ${label}`));
  while (true) {
    const choice = options[Number(answered(prompt(`Choose 1 to ${options.length}:`))) - 1];
    if (choice) return choice.value;
  }
}

function addressProblem(address = ""): string | undefined {
  const result = attempt(() => parseAddress(address, DEFAULT_PORT));
  return result instanceof InputError ? result.message : undefined;
}

function answered(answer: string | symbol | null): string {
  if (answer === null || isCancel(answer)) throw new Interrupted();
  return answer as string;
}
