// Guesses at how a program is started, from the words in its source.
import { join } from "node:path";
import { decodeText } from "../common/encoding.ts";
import type { Role } from "../common/role.ts";
import { MEGABYTE, sizeOf } from "../common/text_file.ts";
import { captures } from "./build/code.ts";

const SOURCE = /\.(java|py|c|cc|cpp|cxx|h|hpp|js|mjs|cjs|ts|sh)$/i;
const MOST_SOURCES_READ = 300;
const MOST_KEYWORDS = 3;
/** The usual words for each role, and then rarer ones, which are more often a label. */
const KEYWORDS: Record<Role, RegExp[]> = {
  client: [/^-{0,2}(client|join|connect|c)$/i, /^-{0,2}(cliente|klient|guest|dial)$/i],
  server: [/^(-{0,2}(server?|listen|s)|host|-l)$/i, /^-{0,2}(servidor|serveur|create)$/i],
};
const ADDRESSES: Record<Role, string[][]> = {
  client: [["{host}", "{port}"], ["{host}"], [], ["{port}"], ["{host}:{port}"], [
    "{port}",
    "{host}",
  ]],
  server: [["{port}"], ["{host}", "{port}"], []],
};
const LISTENS = /ServerSocket|create_?server|start_server|socketserver|\b(listen|bind)\s*\(/i;
const CONNECTS =
  /(?<![A-Za-z])(?<!socket\.)Socket\s*\(|SocketChannel\.open|(?<!(handle|accept|close|dis|is)_?)[cC]onnect\w*\s*\(|createSocket/;
const READS_ARGUMENTS =
  /argv\[|\.argv|import argv|argparse|optparse|getopt|import (click|typer|fire)|\.args\b|parseArgs|commander|yargs|\$\{?[1@*]/;
const JAVA_WINDOWS = /\bjavax\.swing\b|\bnew (java\.awt\.)?Frame\b|\bextends (java\.awt\.)?Frame\b/;
export const PYTHON_TOOLKITS =
  "(?:custom)?tkinter|ttkbootstrap|turtle|guizero|PySimpleGUI|pygame|pyglet|arcade|kivy|PyQt\\d|PySide\\d|wx";
const OTHER_WINDOWS = new RegExp(
  `\\b(import|from) +(javafx|${PYTHON_TOOLKITS})\\b|#include *<(SDL|SFML|GL|gtk|raylib)`,
);
const USES_TERMINAL = /System\.console\(|isatty|\.isTTY|\/dev\/tty|getpass|termios|curses/;
const READS_KEYBOARD = /System\.in\b|\binput\(|stdin|\b(scanf|getchar|cin|prompt)\b/i;
const MAIN_PARAMETER = /\bmain\s*\([^)]*?(\w+)[\s\[\]]*\)\s*(?:throws [\w\s.,]+)?\{/g;
const MODE_OPTION = /^--(mode|role)$/;
const PORT_OPTION = /^--?p(ort)?$/;
const HOST_OPTION = /^--(host|ip|address)$/;

/** The text of a project's source files. Empty if it has none. */
export function sourceOf({ folder, files }: { folder: string; files: readonly string[] }): string {
  return files.filter((file) => SOURCE.test(file)).slice(0, MOST_SOURCES_READ)
    .map((file) => join(folder, file)).filter((path) => sizeOf(path) > 0 && sizeOf(path) < MEGABYTE)
    .map((path) => decodeText(Deno.readFileSync(path))).join("\n");
}

/** What the source shows of how its user works it. */
export interface UserInterface {
  readonly windows?: "java" | "other";
  readonly terminal?: "silent";
  readonly mayAsk: boolean;
}

export function interfaceIn(source: string): UserInterface {
  // A JavaFX program may borrow a dialog from Swing.
  const windows = OTHER_WINDOWS.test(source)
    ? "other"
    : JAVA_WINDOWS.test(source)
    ? "java"
    : undefined;
  const terminal = USES_TERMINAL.test(source) ? "silent" : undefined;
  return { windows, terminal, mayAsk: Boolean(windows ?? terminal) || READS_KEYBOARD.test(source) };
}

export function hasCallsFor(role: Role, source: string): boolean {
  return (role === "client" ? CONNECTS : LISTENS).test(source);
}

/** The roles that the source has the calls for. Both if it has neither, as a library may do it. */
export function rolesIn(source: string): Role[] {
  const all: Role[] = ["client", "server"];
  const shown = all.filter((role) => hasCallsFor(role, source));
  return shown.length > 0 ? shown : all;
}

export function readsArguments(source: string): boolean {
  if (source === "" || READS_ARGUMENTS.test(source)) return true;
  const names = captures(source, MAIN_PARAMETER).filter((name) => name !== "void");
  const bodies = source.replace(MAIN_PARAMETER, "");
  return names.some((name) => new RegExp(`\\b${name}\\b`).test(bodies));
}

/** Lists of arguments that might start a program in this role, likeliest first. */
export function argumentForms(role: Role, source: string): string[][] {
  // The usual form stays, in case it reads them in a way that we do not know.
  if (!readsArguments(source)) return [[], ADDRESSES[role][0]!];
  const quoted = source.match(/(?<=["'])[a-z-]{1,9}(?=["'])/gi) ?? [];
  // One role's keyword may be tested for, and the other's only be in the line that explains them.
  const explained = source.match(/\busage\b.*/gi)?.join(" ").match(/(?<=[ |[(])[a-z-]{2,9}\b/g) ??
    [];
  const literals = [...new Set([...quoted, ...explained.filter((word) => word !== "host")])];
  // It may put the dashes on or take them off, as in `"--" + name`.
  const dashed = literals.includes("--") ? literals.map((word) => `--${word}`) : [];
  const forms = [...formsWith(role, literals), ...formsWith(role, dashed)];
  return [...new Map(forms.map((form) => [form.join(" "), form])).values()];
}

/** The lists of arguments that can be made with these words from a program's source. */
function formsWith(role: Role, literals: readonly string[]): string[][] {
  const keywords = KEYWORDS[role].flatMap((pattern) =>
    literals.filter((word) => pattern.test(word)).sort((a, b) => b.length - a.length)
  ).slice(0, MOST_KEYWORDS);
  const option = (pattern: RegExp, value: string): string[] =>
    literals.filter((word) => pattern.test(word)).slice(0, 1).flatMap((word) => [word, value]);
  const mode = literals.filter((word) => MODE_OPTION.test(word)).slice(0, 1);
  const [host, port] = [option(HOST_OPTION, "{host}"), option(PORT_OPTION, "{port}")];
  const hosts = role === "server" ? [[]] : host.length > 0 ? [host] : [["{host}"], []];
  const named = port.length > 0 ? hosts.map((words) => [...words, ...port]) : [];
  const addresses = [...named, ...ADDRESSES[role]];
  const afterKeyword = keywords.flatMap((keyword) =>
    [...named, ...ADDRESSES[role].slice(0, 4)].map((address) => [...mode, keyword, ...address])
  );
  // A client may take a lone port for a host's name, so a server's keywords are tried first.
  return role === "client"
    ? [addresses[0]!, ...afterKeyword, ...addresses.slice(1)]
    : [...afterKeyword, ...addresses];
}
