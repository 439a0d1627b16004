// What a sandbox may see of this machine: the system, the language tools, and nothing of the user's.
import { homedir, tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { Failure, ignoringErrors } from "../../common/errors.ts";
import { infoOf } from "../../common/text_file.ts";
import type { CommandLine } from "../command_line.ts";
import { javaCacheFolder } from "../java_cache.ts";
import { installationOf, type Tool } from "./toolchains.ts";

const SYSTEM_PARTS = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
/** Not all of /usr or /usr/local, where people also keep their own work. */
const SYSTEM_FOLDERS = [
  ...["", "/usr", "/usr/local"].flatMap((top) => SYSTEM_PARTS.map((part) => `${top}/${part}`)),
  "/nix/store",
].filter((path) => !["/include", "/share"].includes(path));
/** The sandbox has its own. */
const PRIVATE_PATHS = /^\/((proc|dev|sys)(\/.*)?|run)?$/;
const SYSTEM_SETTINGS =
  /^(alternatives|ld\.so\..*|java.*|python.*|fonts|localtime|nsswitch\.conf|passwd|group)$/;
const MOST_LINKS = 40;

export interface Mount {
  readonly path: string;
  /** Shown read-only where it is, or else covered by something empty. */
  readonly isShown: boolean;
}

export interface View {
  /** Outermost first, so that the nearest one to a file decides whether that is seen. */
  readonly mounts: readonly Mount[];
  /** Links that lead to a tool. One shown as a file would lose the way to its libraries. */
  readonly links: readonly { readonly path: string; readonly target: string }[];
}

export interface ViewOptions {
  /** A command of the user's, which sees its program, its folder and the files that it names. */
  readonly trusted?: CommandLine;
  /** Files and folders that stay out of sight, even inside one that is shown. */
  readonly hidden?: readonly string[];
  /** The program's own, which is not the view's concern. */
  readonly folder?: string;
}

export function viewFor(
  tools: readonly Tool[],
  { trusted, hidden = [], folder }: ViewOptions,
): View {
  const settings = [...Deno.readDirSync("/etc")].filter(({ name }) => SYSTEM_SETTINGS.test(name))
    .map(({ name }) => `/etc/${name}`);
  const given = trusted?.words.slice(0, 1).filter((path) => !folder || !contains(folder, path)) ??
    [];
  const programs = [...tools.map(({ program }) => program), ...given].filter(infoOf);
  // Python's path may well have the current folder on it.
  const needed = [...tools.flatMap(({ needs }) => needs), ...given.flatMap(installationOf)]
    .filter((path) => !ownFolders().some((own) => contains(path, own)) || holdsLibraries(path));
  const named = trusted ? pathsGivenBy(trusted, folder) : [];
  const secrets = realPaths(hidden);
  const shown = [
    ...new Set([...SYSTEM_FOLDERS, ...settings, javaCacheFolder(), ...needed, ...named]),
  ]
    .filter((path) => infoOf(path) && !secrets.includes(Deno.realPathSync(path)));
  const own = ownFolders().filter((path) =>
    !realPaths(named).includes(path) && !holdsLibraries(path)
  );
  const mounts = withoutNeedless([
    ...shown.map((path) => ({ path, isShown: true })),
    ...placesOf([...secrets, ...own], shown).map((path) => ({ path, isShown: false })),
  ]);
  const links = [...new Set(programs.flatMap(linksFrom))].filter((path) => !isSeen(path, mounts))
    .map((path) => ({ path, target: Deno.realPathSync(path) }));
  return { mounts, links };
}

/** The temporary folder holds every submission, and the way into every other sandbox. */
function ownFolders(): string[] {
  return realPaths([Deno.cwd(), homedir(), tmpdir()]);
}

function realPaths(paths: readonly string[]): string[] {
  return paths.flatMap((path) => ignoringErrors(() => Deno.realPathSync(path)) ?? []);
}

/** Where these would appear. A folder that is shown through a link has them under another name. */
function placesOf(paths: readonly string[], shown: readonly string[]): string[] {
  return shown.flatMap((top) => {
    const real = Deno.realPathSync(top);
    return paths.filter((path) => contains(real, path)).map((path) =>
      join(top, relative(real, path))
    );
  });
}

/** Sorts them, and drops each that would change nothing. */
function withoutNeedless(mounts: readonly Mount[]): Mount[] {
  const kept: Mount[] = [];
  for (const mount of mounts.toSorted((a, b) => a.path.length - b.path.length)) {
    if (isSeen(mount.path, kept) !== mount.isShown) kept.push(mount);
  }
  return kept;
}

function isSeen(path: string, mounts: readonly Mount[]): boolean {
  return mounts.findLast((mount) => contains(mount.path, path))?.isShown ?? false;
}

/** Each name on the way from a path to the file itself. */
function linksFrom(start: string): string[] {
  const real = Deno.realPathSync(start);
  const links: string[] = [];
  for (let path = start; path !== real && links.length < MOST_LINKS;) {
    links.push(path);
    const target = ignoringErrors(() => Deno.readLinkSync(path));
    path = target === undefined ? real : resolve(Deno.realPathSync(dirname(path)), target);
  }
  return links;
}

/** Its folder is left out if that would give away all of the home or temporary folder. */
function pathsGivenBy(command: CommandLine, folder: string | undefined): string[] {
  const paths = pathsNamedIn(command);
  // A submission can already see its own folder. The folders above it hold classmates' copies.
  if (folder) return paths.filter((path) => !contains(folder, path) && !contains(path, folder));
  const temporary = ["/tmp", Deno.realPathSync(tmpdir())];
  const exposing = paths.find((path) => temporary.includes(Deno.realPathSync(path)));
  if (exposing !== undefined) {
    throw new Failure(
      `A sandbox cannot show all of ${exposing}, which holds other programs' files. Move the ` +
        "program to a folder of its own.",
    );
  }
  const cwd = resolve(command.cwd ?? ".");
  const isTooWide = PRIVATE_PATHS.test(cwd) || cwd === "/tmp" ||
    realPaths([homedir()]).some((home) => contains(cwd, home)) || temporary.includes(cwd);
  return isTooWide ? paths : [cwd, ...paths];
}

/** The files and folders that a command's arguments name. */
export function pathsNamedIn({ words, cwd = "." }: CommandLine): string[] {
  return words.slice(1).flatMap((word) => word.split(":")).filter((word) => word !== "")
    .map((word) => resolve(cwd, word.replace(/\/\*$/, "")))
    .filter((path) => !PRIVATE_PATHS.test(path) && infoOf(path));
}

export function contains(folder: string, path: string): boolean {
  return folder === "/" || `${path}/`.startsWith(`${folder}/`);
}

/** Hiding `/usr/lib/jvm`, because the user happens to be there, would leave nothing to run. */
function holdsLibraries(path: string): boolean {
  return /^(\/usr)?\/(lib\w*|include)\//.test(path);
}
