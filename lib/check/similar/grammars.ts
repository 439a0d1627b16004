import { extname } from "node:path/posix";
import type { Parser } from "@lezer/common";

export interface Grammar {
  readonly extensions: readonly string[];
  /** Each takes a while to load, and most classes need only one. */
  load(): Promise<Parser>;
}

const GRAMMARS: readonly Grammar[] = [
  { extensions: [".java"], load: async () => (await import("@lezer/java")).parser },
  { extensions: [".py", ".pyw"], load: async () => (await import("@lezer/python")).parser },
  {
    extensions: [".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp"],
    load: async () => (await import("@lezer/cpp")).parser,
  },
  {
    extensions: [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"],
    load: async () => (await import("@lezer/javascript")).parser.configure({ dialect: "ts" }),
  },
];

export function grammarOf(path: string): Grammar | undefined {
  const extension = extname(path).toLowerCase();
  return GRAMMARS.find(({ extensions }) => extensions.includes(extension));
}
