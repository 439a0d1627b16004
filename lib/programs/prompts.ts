// Guesses at what a program's questions want. Only a connection proves a guess right.
import type { Role } from "./launch.ts";
import { choicesIn } from "./menus.ts";

const MOST_ANSWERS = 8;
const LINES_READ = 12;
const LINE_LENGTH = 200;

const ROLE_WORDS: Record<Role, RegExp> = {
  client: /\b(client|join|connect|guest)/i,
  server: /\b(server?|host(?! ?-?name)|create|listen|wait(ing)? for)/i,
};
const AUTOMATIC = /\b(ai|bot|computer|cpu|auto\w*|random\w*)\b/i;
const BY_HAND = /\b(manual\w*|human|yourself)\b/i;
const ONLINE = /\b(network\w*|online|multi-?player|lan|remote)\b/i;
const BEGIN = /\b(play|start|new game)\b/i;
const UNWANTED = /\b(again|quit|exit|help|instructions|rules)\b/i;
const YES_OR_NO = /\b(y|yes|true) ?(?:\/|or) ?(n|no|false)\b/i;
const YES_OR_NO_QUESTION = /^\W*(are|is|do|would|will|should)\b(?!.*\bor\b)/i;
const ADDRESS = /\b(ip|ipv4|address|host ?name|url)\b/i;
const HOST_AND_PORT = /\b(host|server) ?(:|and|,) ?<?port\b/i;
const VAGUE = /^\W*$|\b(mode|role|choice|choose|select|option)\b/i;

/** What might answer a prompt, likeliest first. Lines may have `{host}` or `{port}` in them. */
export function answersTo(prompt: string, role: Role, typed: readonly string[] = []): string[] {
  const lines = prompt.split("\n").filter((line) => /[a-z\d]/i.test(line))
    .slice(-LINES_READ).map((line) => line.slice(-LINE_LENGTH));
  const question = lines.at(-1) ?? "";
  return yesOrNo(question, role) ?? fromMenu(lines.join("\n"), role) ?? forValue(question, role) ??
    byWord(lines.slice(-2).join("\n"), role) ?? forDefault(question) ??
    blindly(question, role, typed);
}

/** The role that words name first, so that "Connect to a server" is the client's. */
function roleIn(words: string): Role | undefined {
  const [client, server] = [words.search(ROLE_WORDS.client), words.search(ROLE_WORDS.server)];
  if (client === server) return undefined;
  return server < 0 || (client >= 0 && client < server) ? "client" : "server";
}

function yesOrNo(question: string, role: Role): string[] | undefined {
  const offered = YES_OR_NO.exec(question);
  if (!offered && !(YES_OR_NO_QUESTION.test(question) && /\?\W*$/.test(question))) return undefined;
  const isNo = (roleIn(question) ?? role) !== role || BY_HAND.test(question) ||
    UNWANTED.test(question);
  if (!offered) return isNo ? ["n", "no", "false"] : ["y", "yes", "true"];
  return bothCases(offered[isNo ? 2 : 1]!);
}

function fromMenu(text: string, role: Role): string[] | undefined {
  const choices = choicesIn(text);
  const named = (pattern: RegExp) => choices.find(({ words }) => pattern.test(words));
  const choice = choices.find(({ words }) => roleIn(words) === role) ?? named(ONLINE) ??
    named(AUTOMATIC) ?? named(BEGIN);
  return choice && bothCases(choice.key);
}

function forValue(question: string, role: Role): string[] | undefined {
  const wantsPort = /\bport\b/i.test(question);
  const wantsHost = ADDRESS.test(question) || HOST_AND_PORT.test(question);
  if (wantsHost && wantsPort) {
    const forms = ["{host} {port}", "{host}:{port}"];
    return /\w>?:<?port/i.test(question) ? forms.reverse() : forms;
  }
  if (wantsPort) return ["{port}"];
  const offersBoth = ROLE_WORDS.client.test(question) && /\bor\b|\//.test(question);
  const namesHost = /\b(host|server|connect to)\b/i.test(question) && !offersBoth;
  if (wantsHost || namesHost) {
    // "Host to join, or nothing to be the server".
    const mayBeBlank = role === "server" && /\b(blank|empty|nothing)\b/i.test(question);
    return mayBeBlank ? [""] : ["{host}"];
  }
  return /name\b/i.test(question) ? ["Player"] : undefined;
}

/** For choices that have no keys, like "Server or client?". */
function byWord(text: string, role: Role): string[] | undefined {
  const hasRoles = ROLE_WORDS.client.test(text) && ROLE_WORDS.server.test(text);
  const hasPlayers = AUTOMATIC.test(text) && BY_HAND.test(text);
  const word = (hasRoles ? ROLE_WORDS[role] : AUTOMATIC).exec(text)?.[0];
  if (!word || !(hasRoles || hasPlayers)) return undefined;
  const keys = /\b(\w)(?:\/| or )(\w)\b/.exec(text)?.slice(1) ?? [];
  const byPlace = hasRoles ? keys[roleIn(text) === role ? 0 : 1] : undefined;
  const key = keys.find((key) => key.toLowerCase() === word[0]!.toLowerCase()) ?? byPlace;
  return key ? bothCases(key) : [...bothCases(word), word[0]!.toLowerCase()];
}

function forDefault(question: string): string[] | undefined {
  return /\b(press|hit) \W?(enter|return|any)|\bdefault\b|\[\w+\]\W*$/i.test(question)
    ? [""]
    : undefined;
}

/** With no words to go on, the usual order of questions is tried. */
function blindly(question: string, role: Role, typed: readonly string[]): string[] {
  if (!VAGUE.test(question)) return [];
  const values = (role === "client" ? ["{host}", "{port}"] : ["{port}"])
    .filter((value) => !typed.includes(value)).slice(0, 1);
  if (typed.length > 0) return values;
  return [role, role[0]!, ...role === "server" ? "12" : "21", ...values];
}

function bothCases(answer: string): string[] {
  return [...new Set([answer.toLowerCase(), answer])];
}

/** Answers a program's questions in one trial start, and keeps what it typed. */
export class Typist {
  readonly typed: string[] = [];
  /** Whether a later `attempt` would answer differently. */
  hasAlternative = false;
  readonly #role: Role;
  readonly #attempt: number;
  readonly #asked: string[] = [];

  /** `attempt` counts from 0. Each takes the next of the answers to a question that has several. */
  constructor(role: Role, attempt: number) {
    this.#role = role;
    this.#attempt = attempt;
  }

  /** Forgets the answers so far, for a program that is started again. */
  restart(): void {
    this.typed.length = 0;
    this.#asked.length = 0;
  }

  answer(prompt: string): string | undefined {
    const answers = answersTo(prompt, this.#role, this.typed);
    if (answers.length === 0 || this.typed.length === MOST_ANSWERS) return undefined;
    // A question that is asked again was not understood, and gets its next answer.
    const question = [prompt.trim().split("\n").at(-1), ...answers].join();
    const index = this.#attempt + this.#asked.filter((asked) => asked === question).length;
    this.#asked.push(question);
    this.hasAlternative ||= index + 1 < answers.length;
    const line = answers[index] ?? answers.at(-1)!;
    this.typed.push(line);
    return line;
  }
}
