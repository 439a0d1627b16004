// Guesses at what a program's questions want. Only a connection proves a guess right.
import type { Role } from "./launch.ts";

const MOST_ANSWERS = 8;

const ROLE_WORDS: Record<Role, RegExp> = {
  client: /\b(client|join|connect|guest)/i,
  server: /\b(server|serve|host(?!\s*-?name)|create|listen)/i,
};
const AUTOMATIC = /\b(ai|bot|computer|cpu|auto\w*|random\w*)\b/i;
const YES_OR_NO = /\b(y(?:es)?) ?(?:\/|or) ?(no?)\b/i;
const KEY = String.raw`(\d|[a-z])`;
/** `1) Server`, `[c] Client`, `2 for client`, `'s' to host` and `(S)erver`, each up to its words. */
const KEY_THEN_WORDS = new RegExp(
  String.raw`(?:^|[\s,;:(\[/'"])${KEY}(?:[)\]'"]| ?[.:=-]| (?=for |to |if ))`,
  "gi",
);
/** `Server (1)`, `client [c]`, `server = 1`. */
const WORDS_THEN_KEY = new RegExp(
  String.raw`([a-z][a-z ]+?) ?(?:[(\[]|= ?)${KEY}(?![\w/])[)\]]?`,
  "gi",
);

/** Answers a program's questions in one trial start, and keeps what it typed. */
export class Typist {
  readonly typed: string[] = [];
  /** Whether a later `attempt` would choose the role differently. */
  hasAlternative = false;
  readonly #role: Role;
  readonly #attempt: number;
  #roleQuestions = 0;

  /** `attempt` counts from 0. Each spells the answer to "server or client?" another way. */
  constructor(role: Role, attempt: number) {
    this.#role = role;
    this.#attempt = attempt;
  }

  /** The next line, which may have `{host}` or `{port}` in it. */
  answer(prompt: string): string | undefined {
    if (this.typed.length === MOST_ANSWERS) return undefined;
    const line = this.#answerTo(prompt.trim().split("\n").slice(-8).join("\n"));
    if (line !== undefined) this.typed.push(line);
    return line;
  }

  #answerTo(prompt: string): string | undefined {
    const last = prompt.split("\n").at(-1)!;
    const offersBoth = (text: string): boolean =>
      ROLE_WORDS.client.test(text) && ROLE_WORDS.server.test(text);
    const wantsHost = /\b(ip|address|host ?name|url)\b|^\W*(\w+ ){0,2}host\b(?! or|.*\?)/i.test(
      last,
    );
    const wantsPort = /\bport\b/i.test(last);
    if (YES_OR_NO.test(last)) return this.#yesOrNo(last);
    if (wantsHost && wantsPort) return "{host}:{port}";
    if (wantsPort) return "{port}";
    if (wantsHost && !/\bor\b|\d\s*[.)]\s/.test(last)) return "{host}";
    if (/\bname\b/i.test(last)) return "Player";
    if (offersBoth(prompt)) return this.#chooseRole(prompt);
    const automatic = keyFor(AUTOMATIC, prompt);
    if (automatic) return automatic;
    if (/\b(press|hit) (enter|return|any)/i.test(last)) return "";
    if (ROLE_WORDS.server.test(last) && this.#role === "client") return "{host}";
    // With no words to go on, the usual order of questions is tried.
    if (this.typed.length === 0) return this.#chooseRole(prompt);
    return ["{host}", "{port}"].slice(this.#role === "client" ? 0 : 1)
      .find((line) => !this.typed.includes(line));
  }

  #yesOrNo(question: string): string {
    const [, yes, no] = YES_OR_NO.exec(question)!;
    const otherRole = this.#role === "client" ? "server" : "client";
    const isAboutOther = ROLE_WORDS[otherRole].test(question) && !ROLE_WORDS.client.test(question);
    const isNo = this.#role === "client"
      ? isAboutOther
      : ROLE_WORDS.client.test(question) && !/^\W*(host|serve)/i.test(question);
    return isNo || /\b(manual\w*|human|yourself|again)\b/i.test(question) ? no! : yes!;
  }

  /** A question that is asked again was not understood, and gets the next spelling. */
  #chooseRole(prompt: string): string | undefined {
    const role = this.#role;
    const word = (ROLE_WORDS[role].exec(prompt)?.[1] ?? role).toLowerCase();
    const letter = word[0]!;
    const offered = /\b([a-z])\/([a-z])\b/i.exec(prompt)?.slice(1)
      .find((key) => key.toLowerCase() === letter);
    const key = keyFor(ROLE_WORDS[role], prompt) ?? offered;
    const spellings = key ? [key] : [word, letter, ...role === "server" ? "12" : "21"];
    this.hasAlternative = this.#attempt + 1 < spellings.length;
    this.#roleQuestions++;
    return spellings[this.#attempt + this.#roleQuestions - 1];
  }
}

/** The key of the first choice on a menu whose words match. */
function keyFor(wanted: RegExp, prompt: string): string | undefined {
  const isWanted = (words: string): boolean => {
    // "Connect to a server" is the client's choice.
    const isJoining = wanted === ROLE_WORDS.server && ROLE_WORDS.client.test(words) &&
      words.search(ROLE_WORDS.client) < words.search(wanted);
    const isHosting = wanted === ROLE_WORDS.client && ROLE_WORDS.server.test(words) &&
      words.search(ROLE_WORDS.server) < words.search(wanted);
    return wanted.test(words) && !isJoining && !isHosting;
  };
  const trailing = [...prompt.matchAll(WORDS_THEN_KEY)];
  const leading = [...prompt.matchAll(KEY_THEN_WORDS)].map((match, n, all) => {
    const words = prompt.slice(match.index + match[0].length, all[n + 1]?.index).split("\n")[0]!;
    // In "(S)erver" the key is the word's own first letter.
    return { key: match[1]!, words: /^[a-z]/.test(words) ? `${words} ${match[1]}${words}` : words };
  });
  const isTrailing = trailing.length > 1 && !/[a-z]/i.test(leading.at(-1)?.words ?? "");
  const choices = isTrailing ? trailing.map(([, words, key]) => ({ key, words: words! })) : leading;
  return choices.find(({ words }) => isWanted(words))?.key;
}
