// What a newer Python than this machine's would have understood.

/** The minor version that brought each kind of line, as an older Python's error shows that line. */
const NEWER_SYNTAX: readonly (readonly [minor: number, line: RegExp])[] = [
  [10, /^\s*match .*:\s*(#.*)?$/],
  [11, /^\s*except\s*\*/],
  [12, /^\s*(type \w+(\[.*\])? *=|(async )?(def|class) \w+\[)/],
  // Quotes or a backslash inside the braces of an f-string.
  [12, /\bf(["'])[^"']*\{[^{}]*(\1[^"']*\1|\\)[^{}]*\}/],
  [14, /^\s*except \w+, \w+:/],
];

const NEWER_NAMES: Readonly<Record<string, number>> = {
  "itertools.pairwise": 10,
  "typing.TypeAlias": 10,
  "typing.Self": 11,
  "typing.Never": 11,
  "typing.assert_never": 11,
  "enum.StrEnum": 11,
  "datetime.UTC": 11,
  "itertools.batched": 12,
  "typing.override": 12,
  "copy.replace": 13,
};

const needs = (minor: number): string => `It needs Python 3.${minor} or later. Install that.`;

/** For a line that this Python, of this minor version, found a syntax error in. */
export function syntaxLack(line: string, installed: number): string | undefined {
  const [minor] = NEWER_SYNTAX.find(([minor, form]) => minor > installed && form.test(line)) ?? [];
  return minor === undefined ? undefined : needs(minor);
}

/** For a name that a module turned out not to have. */
export function nameLack(module: string, name: string): string | undefined {
  const minor = NEWER_NAMES[`${module}.${name}`];
  return minor === undefined ? undefined : needs(minor);
}
