// Languages that we know by sight, and do not build.
import { sortedBy } from "./code.ts";
import { lacking } from "./problems.ts";
import type { BuildProblem } from "./types.ts";

const LANGUAGES = Object.entries({
  "C#": /\.(cs|csproj)$/i,
  "F#": /\.fsx?$/i,
  "Visual Basic": /\.vb$/i,
  Go: /\.go$/i,
  Rust: /\.rs$/i,
  Kotlin: /\.kt$|(?<!\.gradle)\.kts$/i,
  Scala: /\.scala$/i,
  Groovy: /\.groovy$/i,
  Clojure: /\.clj$/i,
  Swift: /\.swift$/i,
  Dart: /\.dart$/i,
  Ruby: /\.rb$/i,
  Perl: /\.pl$/i,
  PHP: /\.php$/i,
  Lua: /\.lua$/i,
  Haskell: /\.hs$/i,
  OCaml: /\.ml$/i,
  Elixir: /\.exs?$/i,
  Erlang: /\.erl$/i,
  Julia: /\.jl$/i,
  R: /\.r$/i,
  Racket: /\.rkt$/i,
  Lisp: /\.(lisp|scm)$/i,
  Zig: /\.zig$/i,
  Nim: /\.nim$/i,
  Pascal: /\.(pas|dpr)$/i,
  Ada: /\.adb$/i,
  Fortran: /\.f9[05]$/i,
  Processing: /\.pde$/i,
  GDScript: /\.gd$/i,
  PowerShell: /\.ps1$/i,
  "a Jupyter notebook": /\.ipynb$/i,
});

/** If more than `least` of these files are in one such language, what would get them a mark. */
export function otherLanguage(files: readonly string[], least = 0): BuildProblem | undefined {
  const counts = LANGUAGES.map(([name, ending]) => (
    { name, count: files.filter((file) => ending.test(file)).length }
  ));
  const { name, count } = sortedBy(counts, ({ count }) => -count)[0]!;
  if (count <= least) return undefined;
  return lacking(
    `It is written in ${name}, which we do not build. Build it, and put the command that ` +
      "starts it in a command.txt.",
  );
}
