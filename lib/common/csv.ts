export type CsvCell = string | number | null | undefined;

/** A table that a spreadsheet opens as it is, running nothing in it. */
export function csvOf(rows: readonly (readonly CsvCell[])[]): string {
  // The byte-order mark tells Excel that this is UTF-8.
  return `\ufeff${rows.map((row) => `${row.map(formatCell).join(",")}\r\n`).join("")}`;
}

function formatCell(cell: CsvCell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  // A spreadsheet would run text that starts like a formula, even after a separator of its own.
  const inert = cell.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
