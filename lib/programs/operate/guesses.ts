// Guesses at the questions that any networked game asks. Words only put the guesses in order:
// it is the connection, and then a move, that proves one right.
import type { Role } from "../../common/role.ts";
import { click, inQuotes } from "./actions.ts";
import { bothCases, type Choice, JOINING_WORDS, menuIn, yesOrNoIn } from "./choices.ts";
import { clickable, numbered, type Question, type WindowView } from "./question.ts";
import type { Guess } from "./search.ts";

const ROLE_WORDS: Record<Role, RegExp> = {
  client:
    /\b([ck]lient|join|conn?e[ck]t|guest|unir|rejoin|beitret|verbind|connett|connex|entrar|dial|call(?! (you|me)))\w*/i,
  server:
    /\b(serv(?!ice)|host(?! ?-?name)|creat|listen|wait(ing)? for|crear|criar|erstell|anfitri|ospit)\w*|h[ée]berg\w*|créer/i,
};
export const AUTOMATIC =
  /\b((ai|ia|ki|bot|cpu)\b|computer|auto|random|shuffle|generate|al[eé]at|zuf[aä]ll|casual|azar|hasard)/i;
const BY_HAND = /\b(manu[ae]l|human|yourself|myself|by hand|a mano|selbst)/i;
const AGAINST_ITSELF =
  /\b(against|vs|versus|single|offline|practi[cs]e|hot ?seat|demo|local(?!host))/i;
const ONLINE = /\b(network|online|multi-?player|lan\b|remote|friend|en red|réseau|netz)/i;
const BEGIN =
  /\b(play\b|start|begin|new game|ready|done|finish|confirm|continue|next|submit|accept|lock|keep|battle|go\b|ok(ay)?\b|full\b|standard|classic|large|jugar|jouer|spiel|listo|prêt|fertig|bereit|empezar|comenzar|commence|aceptar|valider|gioca|pronto)/i;
const UNWANTED =
  /\b(again\b|rematch|quit|exit|cancel|close|help|about|instructions|rules|tutorial|reset|clear|undo|remove|back\b|re-?(roll|shuffle|place|do)|change|surrender|resign|give up|disconnect|chat|colou?rs?|debug|save|load|salir|quitter|beenden|abbrechen|annuler|esci)/i;
const ADDRESS = /\b(ip\b|ipv4|add?ress?e?|host ?name|url|direcci|indirizzo|endere)/i;
const PORT = /\b(port[ao]?|puerto)\b/i;
const HOST_AND_PORT = /\b(host|server) ?(:|and|,) ?<?port\b/i;
const NAME = /name\b|\b(nom(bre|e)?|nick|captain|call y(ou|e))\b/i;
/** What matters in the parameters of a command that connects, like `join <ip> on <port>`. */
const ADDRESS_PART = new RegExp(
  String.raw`\b(?:(?<host>ip|host|addr|server)|(?<port>port)|(?:${JOINING_WORDS})(?= <))`,
  "gi",
);
const HELP = /help|commands|^\?$/i;
const QUESTION_END = /[:?)\]]$/;
const BLANK = /\b(blank|empty|nothing|enter to)\b/i;
const ENTER_ACCEPTS =
  /\b(enter|return)\W+(to|for|=) ?(keep|accept|confirm|continue|start|begin|all\b)/i;
const HAS_DEFAULT = /\bdefault\b|\[[\w.]+\]\W*$/i;

/** How far a program has got. */
export interface Situation {
  readonly role: Role;
  readonly isConnected: boolean;
  /** The commands that it has told of so far. */
  readonly commands: readonly Choice[];
}

/** The role that words name first, so that "Connect to a server" is the client's. */
export function roleIn(words: string): Role | undefined {
  const [client, server] = [words.search(ROLE_WORDS.client), words.search(ROLE_WORDS.server)];
  if (client === server) return undefined;
  return server < 0 || (client >= 0 && client < server) ? "client" : "server";
}

const isOffline = (words: string): boolean => AGAINST_ITSELF.test(words) && !ONLINE.test(words);

/** How much we want what these words offer. Below 0, we do not. */
function appealOf(words: string, { role, isConnected }: Situation): number {
  const named = roleIn(words);
  const isAutomatic = AUTOMATIC.test(words) && !AGAINST_ITSELF.test(words);
  if (named && (named !== role || isConnected)) return isConnected && BEGIN.test(words) ? 1 : -1;
  if (named) return isAutomatic ? 9 : BY_HAND.test(words) ? 7.5 : 8;
  if (UNWANTED.test(words)) return -1;
  if (isOffline(words)) return 0.5;
  if (isAutomatic) return 7;
  if (ONLINE.test(words) && !isConnected) return 7.2;
  if (BY_HAND.test(words)) return 3;
  return BEGIN.test(words) ? 4 : 1;
}

/** What might be typed at a question. A line may have `{host}` or `{port}` in it. */
export function typedGuesses({ lines }: Pick<Question, "lines">, situation: Situation): Guess[] {
  const line = lines.findLast((line) => /\p{L}/u.test(line)) ?? "";
  const menu = menuIn(lines);
  const isShell = isCommandPrompt(lines, situation.commands);
  return [
    ...yesOrNoGuesses(line, situation),
    ...[...menu, ...isShell || menu.length === 0 ? situation.commands : []].flatMap((
      choice,
      place,
    ) =>
      choiceGuesses(choice, situation).map((guess) => ({
        ...guess,
        score: guess.score - place / 100,
      }))
    ),
    ...menu.length === 0 && !NAME.test(line) && !BLANK.test(line)
      ? wordGuesses(lines.slice(-2).join(" "), situation)
      : [],
    ...valueGuesses(lines.at(-1) === line || !isShell ? line : "", situation).map((guess) =>
      menu.some(({ words }) => roleIn(words)) ? { ...guess, score: guess.score - 2 } : guess
    ),
    ...[...helpGuesses(lines, situation), ...blindGuesses(situation)].map((guess) =>
      menu.length > 0 ? { ...guess, score: guess.score - 2 } : guess
    ),
  ].map((guess) => ({ ...guess, answer: inQuotes(guess.answer) }));
}

/** `>`, `game>` or `Enter command:`, or no question at all from a program that has commands. */
export function isCommandPrompt(
  lines: readonly string[],
  commands: readonly Choice[] = [],
): boolean {
  const line = lines.at(-1) ?? "";
  if (/^\S*( \S+)? ?[>$#%»]$|(command|orders?)\W*$/i.test(line)) return true;
  // A heading like `YOUR BOARD` reads as a command too, so capitals alone do not count.
  const sure = commands.filter(({ key, parameters }) =>
    parameters && /[a-z<]|\b([XY]|ROW|COL)\b/.test(`${key} ${parameters}`)
  );
  return sure.length >= 2 && !QUESTION_END.test(line) && menuIn(lines.slice(-2)).length === 0;
}

function inOrder(answers: readonly string[], score: number, once?: string): Guess[] {
  return answers.map((answer, place) => ({ answer, score: score - place / 10, once }));
}

function wantsYes(question: string, { role, isConnected }: Situation): boolean {
  const isWrongRole = !isConnected && (roleIn(question) ?? role) !== role;
  const isUnwanted = UNWANTED.test(question) || BY_HAND.test(question) ||
    (isOffline(question) && !isConnected);
  return !isWrongRole && !isUnwanted;
}

function yesOrNoGuesses(line: string, situation: Situation): Guess[] {
  const { yes = [], no = [] } = yesOrNoIn(line) ?? {};
  // A greeting before the question may repeat an earlier answer of ours.
  const question = line.replace(/^.*! (?=.*\?)/, "");
  const [likelier, other] = wantsYes(question, situation) ? [yes, no] : [no, yes];
  return [...inOrder(likelier, 9.5), ...inOrder(other.slice(0, 1), 8.8)];
}

function choiceGuesses({ key, words, parameters = "" }: Choice, situation: Situation): Guess[] {
  const values = Array.from(
    parameters.matchAll(ADDRESS_PART),
    ({ 0: word, groups }) => groups!.host ? "{host}" : groups!.port ? "{port}" : word,
  );
  // Whatever a command is called, what it takes suggests its role.
  const implied = values.includes("{host}") ? "client" : values.includes("{port}") ? "server" : "";
  const score = Math.max(appealOf(words, situation), appealOf(`${words} ${implied}`, situation));
  // A command that takes anything else is the game's own.
  if (score < 0 || (/^[^[]/.test(parameters) && !implied)) return [];
  const rest = [...new Set(values)].join(/:\W*port/i.test(parameters) ? ":" : " ");
  const needsHost = situation.role === "client" && roleIn(words) && key.length > 2;
  const tails = rest ? [` ${rest}`] : needsHost ? ["", " {host}"] : [""];
  return inOrder(tails.flatMap((tail) => bothCases(key).map((key) => key + tail)), score, words);
}

/** For choices that have no keys, like "Server or client?". */
function wordGuesses(text: string, situation: Situation): Guess[] {
  const hasRoles = !situation.isConnected && ROLE_WORDS.client.test(text) &&
    ROLE_WORDS.server.test(text) && /\b(or|o|ou|oder)\b/i.test(text);
  const hasPlayers = AUTOMATIC.test(text) && BY_HAND.test(text);
  if (!hasRoles && !hasPlayers) return [];
  const start = text.search(hasRoles ? ROLE_WORDS[situation.role] : AUTOMATIC);
  const word = /\p{L}+/u.exec(text.slice(start))![0].toLowerCase();
  const stems = [word, word.replace(/ly$|ing$/, ""), word[0]!, word[0]!.toUpperCase()];
  return inOrder(stems, 8.6);
}

function valueGuesses(label: string, { role, isConnected }: Situation): Guess[] {
  if (ENTER_ACCEPTS.test(label)) return inOrder([""], 10);
  const byDefault = HAS_DEFAULT.test(label) ? inOrder([""], 3) : [];
  const namesHost = /\b(host|serv\w+|connect to)\b/i.test(label);
  const wantsPort = !isConnected && PORT.test(label);
  const wantsHost = !isConnected &&
    (ADDRESS.test(label) || HOST_AND_PORT.test(label) || (namesHost && !wantsPort));
  // "Host to join, or nothing to be the server".
  if (wantsHost && role === "server" && BLANK.test(label)) {
    return inOrder(["", "{host}"], 9);
  }
  const both = ["{host} {port}", "{host}:{port}", "{host}"];
  const values = wantsHost && wantsPort
    ? (/\w>?\[?:<?port/i.test(label) ? [both[1]!, both[0]!, both[2]!] : both)
    : wantsPort
    ? ["{port}"]
    : wantsHost
    ? ["{host}"]
    : NAME.test(label)
    ? ["Player"]
    : [];
  return [...inOrder(values, 8.5), ...byDefault];
}

/** A program that asks nothing, and says how to get help, will say the rest there. */
function helpGuesses(lines: readonly string[], { commands }: Situation): Guess[] {
  if (commands.length > 2) return [];
  const named = commands.map(({ key }) => key).filter((key) => HELP.test(key));
  return [
    ...inOrder(named, QUESTION_END.test(lines.at(-1) ?? "") ? 2.9 : 8.4, "help"),
    ...isCommandPrompt(lines) ? inOrder(["help"], 2.9, "help") : [],
  ];
}

/** With no words to go on, the usual questions are taken in their usual order. */
function blindGuesses({ role, isConnected }: Situation): Guess[] {
  if (isConnected) return inOrder(["", "1", "y"], 0.3);
  const roles = role === "client" ? ["client", "c", "2", "1", "n"] : ["server", "s", "1", "2", "y"];
  return [
    ...inOrder(roles, 2.6, "role"),
    ...role === "client" ? inOrder(["{host}"], 2.45, "host") : [],
    ...inOrder(["{port}"], 2, "port"),
    ...inOrder([""], 1.9),
  ];
}

/** What might be done in a window. */
export function windowGuesses(view: WindowView, situation: Situation): Guess[] {
  const text = view.lines.join(" ");
  const controls = clickable(view);
  const [yes, no] = view.isDialog ? yesAndNoOf(view) : [];
  if (yes && no) return inOrder(wantsYes(text, situation) ? [yes, no] : [no, yes], 9);
  const fields = numbered(view, "field");
  if (view.isDialog && fields.length === 1 && controls.length <= 2) {
    return typedGuesses(view, situation).map((guess) => (
      { ...guess, answer: `fill 1 ${guess.answer} + ${submission(view)}` }
    ));
  }
  const filled = fields.flatMap(({ label, value, number }) => {
    const isAddress = value === "" && label === "" && !situation.isConnected && fields.length === 1;
    const [guess] = isAddress ? inOrder(["{host}"], 0) : valueGuesses(label, situation);
    const answer = guess && `fill ${number} ${inQuotes(guess.answer)}`;
    return answer ? inOrder([answer], 20, answer) : [];
  });
  const clicked = controls.filter(({ isOn }) => !isOn).flatMap(({ kind, label }, place) => {
    const appeal = appealOf(label, situation) - place / 100;
    // A setting comes before the button that acts on it.
    const score = kind === "toggle" && appeal > 5 ? 10 + appeal : appeal;
    return appeal < 0 ? [] : inOrder([click(label)], score, label);
  });
  const roleToggles = controls.filter(({ kind, label }) => kind === "toggle" && roleIn(label));
  const wrongRole = roleToggles.length === 1 && !situation.isConnected
    ? roleToggles.filter(({ isOn, label }) => isOn && roleIn(label) !== situation.role)
    : [];
  // "Connect" may be the only way on, even for a server.
  const lone = controls.filter(({ kind, label }) => kind === "button" && !UNWANTED.test(label));
  const onward = lone.length === 1 && !situation.isConnected ? lone : [];
  const keys = Array.from(
    text.matchAll(
      /\b(space|enter|return)(?:bar)?\b\W*(?:key )?(?:to|when|=|-)|press (any key|space|enter)/gi,
    ),
    ([words]) => `press ${/space/i.test(words) ? '"SPACE"' : '"ENTER"'}`,
  );
  return [
    ...filled,
    ...clicked,
    ...wrongRole.flatMap(({ label }) => inOrder([click(label)], 18, label)),
    ...onward.flatMap(({ label }) => inOrder([click(label)], 3.5, label)),
    ...keys.flatMap((key) => inOrder([key], 4, key)),
    ...fields.flatMap(({ number }) => inOrder([`enter ${number}`], 1.5, `enter ${number}`)),
    ...['press "ENTER"', 'press "SPACE"'].flatMap((key) => inOrder([key], 1.2, key)),
  ];
}

/** How to accept what has been filled in. */
export function submission(view: WindowView): string {
  const button = clickable(view).find(({ kind, label }) =>
    kind === "button" && !UNWANTED.test(label)
  );
  return button ? click(button.label) : "enter 1";
}

function yesAndNoOf(view: WindowView): string[] {
  const [yes, no] = clickable(view).map(({ label }) => label);
  return yes && no && yesOrNoIn(`${yes}/${no}`) ? [click(yes), click(no)] : [];
}

const PAUSE =
  /(press|hit|push|tap|puls|presion|pression|appu|drück|premi|druk)\S* .{0,24}(enter|return|key|intro|tecla|entrée|touche|taste|invio)|\b(enter|return|intro|entrée)\W* (to|when|para|pour|zum|drücken) (?!.*(random|auto|host|default))|^(weiter mit|continue with) (enter|return)\W*$/i;
const ANOTHER_GAME =
  /again\b|rematch|another (game|round|match)|new game|restart|otra|de nuevo|rejouer|encore|nochmal|noch ein|ancora/i;

/** The answer to a question that may come at any time, and whose answer does not matter. */
export function reflexTo({ lines, window }: Question): string | undefined {
  if (window) {
    const [only, other] = window.controls;
    if (!window.isDialog) return undefined;
    if (only?.kind === "button" && !other) return click(only.label);
    return ANOTHER_GAME.test(lines.join(" ")) ? yesAndNoOf(window)[1] : undefined;
  }
  const line = lines.at(-1) ?? "";
  const isValue = ADDRESS.test(line) || PORT.test(line) || /\b(or|type)\b/i.test(line);
  if (PAUSE.test(line) && !isValue) return inQuotes("");
  const [no] = ANOTHER_GAME.test(line) ? yesOrNoIn(line)?.no ?? [] : [];
  return no && inQuotes(no);
}

const SHORT_NOTICE_LENGTH = 100;
const COMPLAINT =
  /inv[aá]lid|illegal|incorrect|error|erreur|fehler|ung[uü]ltig|try again|another go|wrong|unknown|unrecogni|\bbad\b|sorry|oops|nope|already|overlap|out of|off the|\bfit\b|usage|expected|\b(that|it|you) needs? an?\b|\bfirst[.!]?$|\byet\b|can ?[n']o?t\b|\bnot\b|\bno (good|such|es|se|v[aá]l)|n't\b|\bnicht\b|impossible/i;

export function isComplaint(line: string): boolean {
  return COMPLAINT.test(line);
}

/** A complaint about the way that an answer was written, which a mere remark with "not" is not. */
export function isCorrection(line: string): boolean {
  return isComplaint(line) &&
    /\b(inv[aá]lid|e\.g|like|example|such as|format|expected)/i.test(line);
}

/** Whether a window is a short message that refuses what was just done. */
export function isRefusalNotice({ isDialog, controls, lines }: WindowView): boolean {
  const text = lines.join(" ");
  return isDialog && controls.length === 1 && text.length <= SHORT_NOTICE_LENGTH &&
    (isComplaint(text) || /\b(needs?|must|at least)\b/i.test(text));
}
