import { padEnd, padStart, widthOf } from "./layout.ts";

/** Rows of cells as lines, in columns two spaces apart. */
export function alignedRows(
  rows: readonly (readonly string[])[],
  isRightAligned: (column: number) => boolean,
): string[] {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => widthOf(row[column]!))));
  return rows.map((row) =>
    row.map((cell, column) => (isRightAligned(column) ? padStart : padEnd)(cell, widths[column]!))
      .join("  ").trimEnd()
  );
}
