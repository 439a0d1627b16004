// Opens the sheet that `--gradebook` names, and asks which column to fill if that is unclear.
import { type Gradebook, readGradebook, UnclearColumn } from "../../check/sheets/gradebook.ts";
import { MAX_SHEET_BYTES } from "../../check/sheets/table.ts";
import { InputError } from "../../common/errors.ts";
import { printable } from "../../common/text.ts";
import { readWhole } from "../../common/text_file.ts";
import { stdout } from "../../terminal/output.ts";

export async function openGradebook(
  flags: { gradebook?: string; column?: string; out?: string; json?: boolean },
  title: string,
): Promise<Gradebook | undefined> {
  const { gradebook: path, column, out, json } = flags;
  if (path === undefined) {
    if (column === undefined) return undefined;
    throw new InputError("--column names a column of the sheet that --gradebook gives.");
  }
  if (out === undefined) {
    throw new InputError("--gradebook needs --out, where the filled sheet goes.");
  }
  const bytes = readWhole(path, MAX_SHEET_BYTES);
  try {
    return readGradebook(path, bytes, { column, title });
  } catch (error) {
    const canAsk = !json && Deno.stdin.isTerminal() && stdout.isTerminal;
    if (!(error instanceof UnclearColumn)) throw error;
    if (!canAsk) throw new InputError(`${error.message} Name it with --column.`);
    const { chooseFrom } = await import("../menu.ts");
    const choices = error.columns.map((value) => ({ label: printable(value), value }));
    const chosen = await chooseFrom("Which column takes the marks?", choices);
    return readGradebook(path, bytes, { column: chosen, title });
  }
}
