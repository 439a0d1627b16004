/** Prints one row of a Markdown table. */
export function row(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function heading(...titles: string[]): void {
  console.log();
  row(...titles);
  row(...titles.map(() => "---"));
}
