// The libraries, beyond the standard ones, that a C or C++ project uses.
import { captures, unique } from "./code.ts";
import { readText } from "./files.ts";
import type { Project } from "./types.ts";

/** Each library's headers, its Debian package, and the names by which it is linked. */
const LIBRARIES: readonly (readonly [headers: RegExp, debian: string, ...linked: string[]])[] = [
  [/^(ncursesw?\/.*|n?curses\.h)$/, "libncurses-dev", "ncurses"],
  [/^readline\//, "libreadline-dev", "readline"],
  [/^openssl\//, "libssl-dev", "ssl", "crypto"],
  [/^curl\//, "libcurl4-openssl-dev", "curl"],
  [/^zlib\.h$/, "zlib1g-dev", "z"],
  [/^sodium\.h$/, "libsodium-dev", "sodium"],
  [/^sqlite3\.h$/, "libsqlite3-dev", "sqlite3"],
  [/^uv\.h$/, "libuv1-dev", "uv"],
  [/^event2\//, "libevent-dev", "event"],
  [/^zmq\.h(pp)?$/, "libzmq3-dev", "zmq"],
  [/^json-c\//, "libjson-c-dev", "json-c"],
  [/^jansson\.h$/, "libjansson-dev", "jansson"],
  [/^cjson\//, "libcjson-dev", "cjson"],
  [/^gmp\.h$/, "libgmp-dev", "gmp"],
  [/^fmt\//, "libfmt-dev", "fmt"],
  [/^nlohmann\//, "nlohmann-json3-dev"],
  [/^boost\//, "libboost-dev"],
  [/^asio(\.hpp$|\/)/, "libasio-dev"],
  [/^(SDL2\/)?SDL\.h$/, "libsdl2-dev", "SDL2"],
  [/^(SDL2\/)?SDL_net\.h$/, "libsdl2-net-dev", "SDL2_net"],
  [/^SFML\//, "libsfml-dev", "sfml-graphics", "sfml-window", "sfml-network", "sfml-system"],
  [/^GL\/(free)?glut\.h$/, "freeglut3-dev", "glut", "GLU", "GL"],
  [/^X11\//, "libx11-dev", "X11"],
  [/^glib\.h$/, "libglib2.0-dev"],
  [/^Q[A-Z][a-z]\w+$/, "qtbase5-dev"],
  [/^raylib\.h$/, "raylib", "raylib"],
  [/^cs50\.h$/, "libcs50", "cs50"],
];
const FOR_WINDOWS = /^(windows|winsock2?|ws2tcpip|conio)\.h$/i;
const NEWER_STANDARD = /^(format|print|expected|ranges|span|generator|flat_map|stdbit\.h)$/;
const SYSTEM_FOLDER = /^(sys|net|netinet|arpa|linux|bits|\.+)$/;
const BUILD_FILE = /(^|\/)(makefile|CMakeLists\.txt|[^/]*\.(mk|sh))$/i;
/** A compiler's command or a setting. Other tools take `-l` too, as in `nc -lp 3333`. */
const ABOUT_LINKING = /\b(g?cc|clang)\b|[gc]\+\+|\s-o\s|link_libraries|^[\w \t]+[:+?]?=/i;
const LINKED_ANYWAY = /^(m|c|pthread|stdc\+\+|ws2_32|wsock32|socket|nsl)$/;

/** What to install, if the evidence is that a header which was not found is a library's. */
export function headerLack(
  header: string,
  isAngled: boolean,
  project: Project,
): string | undefined {
  if (FOR_WINDOWS.test(header)) return `It needs ${header}, which is Windows's. Try it on Windows.`;
  if (NEWER_STANDARD.test(header)) return `It needs <${header}>. Install a newer compiler.`;
  const debian = LIBRARIES.find(([headers]) => headers.test(header))?.[1];
  if (debian) return `It needs the header ${header}. Install ${debian}.`;
  const [top = "", ...rest] = header.split("/");
  const isOwn = project.files.some((file) => file.split("/").slice(0, -1).includes(top));
  const isInLibraryFolder = rest.length > 0 && !SYSTEM_FOLDER.test(top) && !isOwn;
  const isDeclared = declaredLibraries(project).includes(top.replace(/^lib|\.\w+$/g, ""));
  if (!isAngled || !(isInLibraryFolder || isDeclared)) return undefined;
  return `It needs the header ${header}. Install the library that has it.`;
}

/** The linker's options for the libraries that its headers and its build files name. */
export function linkOptions(project: Project, headers: readonly string[]): string[] {
  const known = LIBRARIES.filter(([pattern]) => headers.some((header) => pattern.test(header)))
    .flatMap(([, , ...linked]) => linked);
  return unique([...known, ...declaredLibraries(project)]).map((name) => `-l${name}`);
}

/** Apart from those that the project makes for itself. */
function declaredLibraries(project: Project): string[] {
  const text = project.files.filter((file) => BUILD_FILE.test(file))
    .map((file) => readText(project, file).replace(/#.*|\\\r?\n/g, " ")).join("\n");
  const linking = text.split(/[\n;|&]/).filter((line) => ABOUT_LINKING.test(line)).join("\n");
  return captures(linking, /[\s=]-l(\w[\w+.-]*)/g)
    .filter((name) => !LINKED_ANYWAY.test(name) && !text.includes(`lib${name}.`));
}
