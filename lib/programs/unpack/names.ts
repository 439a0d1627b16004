import { posix } from "node:path";
import { IS_WINDOWS } from "../../common/system.ts";

// What a file's name says about it.

const JUNK = new RegExp(
  "^(__MACOSX|__pycache__|\\._.*|\\.DS_Store|\\.AppleDouble|\\.Spotlight-V100|\\.fseventsd|" +
    "\\.Trash.*|Icon\r|Thumbs\\.db|desktop\\.ini|\\$RECYCLE\\.BIN|System Volume Information|" +
    "lost\\+found|~\\$.*|.*:Zone\\.Identifier|\\.(git|hg|svn|idea|vs|vscode|settings|metadata|" +
    "history|gradle|venv|tox|ipynb_checkpoints|\\w+_cache)|venv)$",
  "i",
);
const ARCHIVE = /\.(zip|tar|tgz|tar\.gz)$/i;
const OTHER_ARCHIVE = /\.(rar|7z|zipx|tar\.(bz2|xz|zst))$/i;
const PROGRAM = /\.(sh|jar|class|java|py|js|exe|c|cc|cpp|ts|mjs|bat|cmd)$/i;
const REPORT = /\.(pdf|docx?|odt|rtf|pages|pptx?)$|^onlinetext\.html$/i;
const DATA = new RegExp(
  "\\.(txt|md|html?|css|csv|tsv|xlsx?|ods|jsonl?|xml|ya?ml|toml|ini|cfg|conf|properties|iml|lock|" +
    "log|out|tmp|bak|bin|dat|db|h|hpp|o|so|dll|png|jpe?g|gif|svg|wav|mp[34]|mov)$|~$|" +
    "^(readme|licen[cs]e|makefile|dockerfile)$",
  "i",
);
const PROJECT_FILE = new RegExp(
  "^((requirements|CMakeLists)\\.txt|(pom|build)\\.xml|(package|deno)\\.json|" +
    "(build|settings)\\.gradle(\\.kts)?|pyproject\\.toml|(Cargo\\.toml|go\\.mod)|Makefile|" +
    "__(init|main)__\\.py)$",
  "i",
);
const PROJECT_FOLDER = new RegExp(
  "^(src|sources?|libs?|bin|out|build|dist|target|classes|include|tests?|docs?|javadoc|reports?|" +
    "res|resources|assets|images|data|scripts|tools|examples|clients?|servers?|common|shared|" +
    "core|utils?|models?|views?|controllers?|g?ui|net|network|gradle|" +
    "nbproject|META-INF)$",
  "i",
);

/** What archivers, editors and version control leave behind. */
export const isJunk = (name: string): boolean => JUNK.test(name);
/** Where JavaScript's libraries are installed. */
export const isPackages = (name: string): boolean => name === "node_modules";
export const isHidden = (name: string): boolean => name.startsWith(".");
/** One that can be unpacked. A jar is a program. */
export const isArchive = (name: string): boolean => ARCHIVE.test(name);
export const isOtherArchive = (name: string): boolean => OTHER_ARCHIVE.test(name);
export const isProgram = (name: string): boolean => PROGRAM.test(name);
export const isJava = (name: string): boolean => /\.(java|class)$/i.test(name);
/** Written for people, and never read by a program. */
export const isReport = (name: string): boolean => REPORT.test(name);
/** Plainly not a program in any language. */
export const isDocument = (name: string): boolean => isReport(name) || DATA.test(name);
/** Found at the top of one project. */
export const isProjectFile = (name: string): boolean => PROJECT_FILE.test(name);
/** Tells us how to start or work a program. */
export const isInstructions = (name: string): boolean =>
  /^(command|input|recipe)\.txt$/i.test(name);
/** Named for a part of a project, not for a person. */
export const isProjectFolder = (name: string): boolean => PROJECT_FOLDER.test(name);

/** A file's name without its folders or its ending, of which `.tar.gz` is one. */
export function stemOf(path: string): string {
  return posix.basename(path).replace(/(?<=.)(\.tar)?\.[^.]+$/is, "");
}

/** The steps of a path that someone else wrote, without any that could lead out of a folder. */
export function safeParts(path: string): string[] {
  return path.normalize("NFC").replace(/^[a-z]:(?=[\\/])/i, "").split(/[\\/]/)
    // Windows ignores dots and spaces at the end of a name.
    .filter((part) => !/^[. ]*$/.test(part))
    .map((part) => part.replaceAll("\0", "-"))
    .map((part) => IS_WINDOWS ? forWindows(part) : part);
}

function forWindows(name: string): string {
  return name.replace(/[<>:"|?*\p{Cc}]|[. ]$/gu, "_")
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_");
}
