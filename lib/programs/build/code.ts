const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.[^'\n]{0,5}|[^'\\\n])'/g;

/** Java or C without its comments and literals, so that a search finds only real code. */
export function bareCode(text: string): string {
  return text.replace(COMMENT_OR_LITERAL, " ");
}

/** The first group of every match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1] ?? "");
}

export function unique<T>(items: readonly T[]): T[] {
  return [...new Set(items)];
}

export function sortedBy<T>(items: readonly T[], key: (item: T) => number): T[] {
  return [...items].sort((a, b) => key(a) - key(b));
}

/** `start` and all that it needs, directly or not. */
export function reachedFrom<T>(start: T, needs: (item: T) => readonly T[]): T[] {
  const reached = new Set([start]);
  for (const item of reached) needs(item).forEach((next) => reached.add(next));
  return [...reached];
}
