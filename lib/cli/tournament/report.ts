import { resolve } from "node:path";
import type { Command } from "commander";
import { htmlReport } from "../../tournament/html_report.tsx";
import type { Ledger } from "../../tournament/ledger.ts";
import { mergeResults } from "../../tournament/merge.ts";
import { csvReport, textReport } from "../../tournament/text_reports.ts";
import { InputError } from "../../common/errors.ts";
import { prepareReport } from "../../common/report_file.ts";
import { printable } from "../../common/text.ts";
import { infoOf } from "../../common/text_file.ts";
import { expandWildcards } from "../../common/wildcards.ts";
import { stdout } from "../../terminal/output.ts";
import { examples } from "../flags.ts";
import { readResults } from "../results_files.ts";

export interface ReportFlags {
  readonly json?: boolean;
  /** A file, or true for standard output. */
  readonly csv?: string | true;
  readonly html?: string | true;
  readonly results?: string;
}

export function addReportFlags(command: Command): Command {
  return command
    .option("--json", "print the standings as one JSON object")
    .option("--csv [FILE]", "write the standings for a spreadsheet; without FILE, print them")
    .option("--html [FILE]", "write one self-contained page; without FILE, print it");
}

/** Checks the flags now, and gives the function that writes every report that they ask for. */
export function prepareReports(
  { json, csv, html, results }: ReportFlags,
): (ledger: Ledger) => void {
  if ([json, csv, html].filter((flag) => flag === true).length > 1) {
    throw new InputError("Only one report can go to standard output. Give --csv or --html a file.");
  }
  refuseInput("--csv", csv);
  refuseInput("--html", html);
  const paths = [csv, html, results].filter((flag) => typeof flag === "string").map((path) =>
    infoOf(path)?.isFile ? Deno.realPathSync(path) : resolve(path)
  );
  if (new Set(paths).size < paths.length) {
    throw new InputError("--results, --csv and --html each need a file of their own.");
  }
  const writerFor = (flag: string | true | undefined): ((text: string) => void) | undefined =>
    typeof flag === "string" ? prepareReport(flag) : flag && ((text) => stdout.write(text));
  const [writeCsv, writeHtml] = [writerFor(csv), writerFor(html)];
  return (ledger) => {
    const summary = ledger.summary();
    // Every report is tried, so that one which cannot be written does not stop the others.
    const failures = [
      () => writeCsv?.(csvReport(summary, ledger.header.game)),
      () => writeHtml?.(htmlReport(summary, ledger.header.game)),
      () =>
        csv === true || html === true ||
        stdout.line(json ? JSON.stringify(summary) : textReport(summary, ledger.header.game)),
    ].flatMap((write) => {
      try {
        write();
        return [];
      } catch (error) {
        return [error];
      }
    });
    if (failures.length > 0) throw failures[0];
  };
}

/** The file is optional, so the flag takes whatever follows it, even if that was meant as input. */
function refuseInput(flag: string, value: string | true | undefined): void {
  if (typeof value !== "string") return;
  const kind = [
    /^([^/\\]+=)?(ai$|ai:|exec:|script:)/i.test(value) && "an entrant",
    infoOf(value)?.isDirectory && "a folder",
    /\.zip$/i.test(value) && "a zip",
    /\.jsonl$/i.test(value) && !infoOf(value)?.size && "named like a results file",
  ].find(Boolean);
  if (!kind) return;
  throw new InputError(
    `${flag} cannot write to ${printable(value)}, which is ${kind}. Give ${flag} a file of its ` +
      "own, or put it last to print the report.",
  );
}

/** `name` is the parent command as it is typed. */
export function addReport(tournament: Command, name: string): void {
  const command = tournament.command("report")
    .description("merge results files, counting each game once and naming any that are missing")
    .argument("<RESULTS...>", "one tournament's results files, or a lobby's log");
  addReportFlags(command)
    .addHelpText("after", examples(`${name} report shard-*.jsonl --html standings.html`))
    .action((paths: string[]) => {
      // The parent has the same flags, and is the one that parses them.
      const write = prepareReports(command.optsWithGlobals());
      const ledger = mergeResults(
        paths.flatMap(expandWildcards),
        (path) => readResults(path, { ratedOnly: true }),
      );
      if (!ledger) {
        throw new InputError(
          "There is no tournament in what was given: it is empty, or has no rated game.",
        );
      }
      write(ledger);
    });
}
