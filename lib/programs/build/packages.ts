// Whether a Python or Node module that cannot be found is a package, or the student's own file.
import { ignoringErrors } from "../../common/errors.ts";
import { stemOf } from "../unpack/names.ts";
import { readText } from "./files.ts";
import type { Project } from "./types.ts";

const words = (text: string): string[] => text.split(" ");

/** Well-known modules, and the name that pip knows each by. */
const PYTHON_PACKAGES = new Map<string, string>([
  ...words(
    "numpy scipy pandas matplotlib seaborn sympy numba networkx torch tensorflow keras jax gym " +
      "gymnasium joblib requests httpx aiohttp flask fastapi websockets twisted trio anyio gevent " +
      "colorama termcolor rich textual blessed urwid prompt_toolkit pyfiglet tabulate " +
      "prettytable tqdm click typer docopt questionary inquirer pydantic attrs loguru psutil " +
      "cryptography bitstring bitarray construct sortedcontainers more_itertools six toml " +
      "typing_extensions pytest pynput playsound emoji pygame pyglet arcade kivy customtkinter " +
      "ttkbootstrap guizero PySimpleGUI PyQt5 PyQt6 PySide2 PySide6",
  ).map((name) => [name, name] as const),
  ...Object.entries({
    PIL: "pillow",
    cv2: "opencv-python",
    sklearn: "scikit-learn",
    yaml: "pyyaml",
    dotenv: "python-dotenv",
    dateutil: "python-dateutil",
    Crypto: "pycryptodome",
    zmq: "pyzmq",
    pwn: "pwntools",
    attr: "attrs",
    wx: "wxPython",
  }),
]);
/** Parts of Python that some versions, builds or systems leave out. */
const OPTIONAL_PYTHON =
  /^_?(tkinter|curses|ssl|sqlite3|ctypes|tomllib|distutils|asyncore|asynchat|telnetlib|imp)$/;
const WINDOWS_PYTHON = /^(msvcrt|winsound|winreg)$/;
const PYTHON_MANIFEST =
  /(^|\/)(requirements[^/]*\.txt|pyproject\.toml|Pipfile|environment\.ya?ml|setup\.(py|cfg))$/i;
/** A requirement starts a line, or is an item of a list in quotes. */
const REQUIREMENT = /(?:^[ \t-]*["']?|[[,][ \t]*["'])([a-z][\w.-]*)/gim;
const NODE_PACKAGES = words(
  "ws lodash underscore chalk colors kleur picocolors commander yargs minimist inquirer prompts " +
    "prompt-sync readline-sync dotenv express axios socket.io socket.io-client uuid winston " +
    "blessed figlet seedrandom rxjs ts-node tsx",
);

/** What to install, if the evidence is that this module is someone else's. */
export function pythonLack(name: string, project: Project): string | undefined {
  // With a dot, the package was found and has no such part.
  if (name.includes(".") || hasOwn(project, name)) return undefined;
  if (WINDOWS_PYTHON.test(name)) return `It needs ${name}, which is Windows's. Try it on Windows.`;
  if (OPTIONAL_PYTHON.test(name)) {
    return `It needs Python's ${name.replace(/^_/, "")}. Install a Python that has it.`;
  }
  const plain = (text: string): string =>
    text.toLowerCase().replace(/^py(thon)?|py(thon)?$|[-_.]/g, "");
  const declared = textsOf(project, PYTHON_MANIFEST)
    .flatMap((text) => [...text.matchAll(REQUIREMENT)].map(([, name = ""]) => name));
  const wanted = PYTHON_PACKAGES.get(name) ?? declared.find((it) => plain(it) === plain(name));
  return wanted && `It needs the Python package ${wanted}. Install that with pip.`;
}

/** The same, for what a script imports or requires. */
export function nodeLack(specifier: string, project: Project): string | undefined {
  const name = /^(@[\w.-]+\/)?\w[\w.-]*/.exec(specifier)?.[0];
  if (!name) return undefined;
  const declared = textsOf(project, /(^|\/)package\.json$/).flatMap((text) => {
    const manifest = ignoringErrors(() => JSON.parse(text));
    return Object.keys({ ...manifest?.dependencies, ...manifest?.devDependencies });
  });
  const isPackage = declared.includes(name) ||
    (NODE_PACKAGES.includes(name) && !hasOwn(project, name));
  if (!isPackage) return undefined;
  return `It needs the npm package ${name}. Install that with npm, in the submission's folder.`;
}

function hasOwn({ files }: Project, name: string): boolean {
  return files.some((file) =>
    /\.(py|[cm]?[jt]s)$/.test(file) && (stemOf(file) === name || file.split("/").includes(name))
  );
}

function textsOf(project: Project, pattern: RegExp): string[] {
  return project.files.filter((file) => pattern.test(file)).map((file) => readText(project, file));
}
