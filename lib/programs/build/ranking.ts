import { stemOf } from "../unpack/names.ts";
import { sortedBy } from "./code.ts";
import { depthOf, fileNameOf, folderOf } from "./files.ts";
import type { Candidate } from "./types.ts";

const MAX_CANDIDATES = 8;

/** The usual names for the file that starts a program. */
export const ENTRY_POINT = /^(run|main|client|bot)(\.|$)/i;

/** Added to the rank of a name. */
export const RANK = {
  startScript: -100,
  declared: -25,
  prebuilt: 45,
  otherScript: 50,
  /** A threshold, not added: from this rank up are windows and tests, which seldom play. */
  sideProgram: 70,
} as const;

/** `GUIClient2` gives gui, client and 2. */
function wordsIn(text: string): string[] {
  return (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase());
}

/** What the file's name says, or else the nearest folder's. */
export function roleOf(file: string): Candidate["role"] {
  for (const part of file.split("/").reverse()) {
    const isClient = /client/i.test(part);
    const isServer = /(?<!ob)server/i.test(part);
    if (isClient && isServer) return undefined;
    if (isClient || isServer) return isClient ? "client" : "server";
  }
}

/** How likely a file is to be where the program starts, by its name and text. Lower is likelier. */
export function rankOf(file: string, text = ""): number {
  const isOld = wordsIn(file).some((word) => /^(old|backup|bak|copy|unused|archive)$/.test(word));
  const opensWindow = /\b(javax\.swing|javafx|tkinter|pygame)\b/.test(text);
  const usesNetwork = /socket|\bnet\b/i.test(text);
  return rankOfName(file) + (isOld ? 30 : 0) + (opensWindow ? 4 : 0) - (usesNetwork ? 2 : 0) +
    depthOf(file) / 100;
}

function rankOfName(file: string): number {
  const words = wordsIn(stemOf(file));
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (has(/^(tests?|tester|testing|spec)$/) || /(^|\/)tests?$/i.test(folderOf(file))) return 90;
  if (has(/^(gui|fx|swing|window|frame|panel)$/)) return 80;
  const role = roleOf(file);
  const isMain = has(/^(main|run|runner|bot|game|start|play|app|index|launcher|battleships?)$/);
  if (role && (isMain || roleOf(fileNameOf(file)))) return role === "client" ? 0 : 8;
  if (isMain) return ENTRY_POINT.test(fileNameOf(file)) ? 20 : 21;
  return role ? 28 : 30;
}

/** The likeliest few, and any past those whose name says "start here". */
export function likeliest<T extends { file: string; rank: number }>(items: readonly T[]): T[] {
  return sortedBy(items, ({ rank }) => rank)
    .filter(({ file }, index) => index < MAX_CANDIDATES || ENTRY_POINT.test(fileNameOf(file)))
    .slice(0, MAX_CANDIDATES + 4);
}
