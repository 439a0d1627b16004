// Finds submissions that share much of their source. docs/copies.md has the method.
export { findSimilar, type SimilarPair } from "./pairs.ts";
export type { Excerpt, SharedPassage } from "./passages.ts";
export { readHandedOut, type SourceFile, sourceFilesOf } from "./sources.ts";
export { STARTER_FILES } from "./starters.ts";
