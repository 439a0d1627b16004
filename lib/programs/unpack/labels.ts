// Course sites put the student's name and ID into the name of each file or folder in a download.
import { type Entry, isFolder } from "./entry.ts";
import { isDocument } from "./names.ts";

export interface Label {
  readonly site: "moodle" | "canvas" | "blackboard" | "brightspace";
  readonly name: string;
  readonly id: string;
  /** What the student called it. Empty for a folder that the site made. */
  readonly rest: string;
  /** Greater for later work. */
  readonly order: number;
  readonly feedbackFolder?: string;
}

const MOODLE = /^(.*?)_(\d+)_assignsubmission_([a-z]+)(?:(_)(.*))?$/s;
const CANVAS = /^(.+?)_(?:(?:LATE|late)_)?([1-9]\d*)_([1-9]\d*)_(?:LATE_)?(.+)$/s;
const CANVAS_QUIZ = /^(\D+?)_?(\d+)_question_\d+_(\d+)_(.+)$/s;
const CANVAS_TEXT = /^(.+?)_(?:(?:LATE|late)_)?(\d+)_()((?:text|link)\.html)$/s;
const DATED = /^\D+_20\d\d_(1[0-2]|[1-9])_\d\d?(?!\d)/;
const BLACKBOARD = /^.+_([^_]+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/s;
const BRIGHTSPACE = /^(\d+)-\d+ - (.+?) ?- (\w+ \d+, \d{4}) (\d\d?):?(\d\d) ([AP]M)(?: - (.+))?$/s;

/** The entries that a course site named. */
export function labelsOf(entries: readonly Entry[]): Map<Entry, Label> {
  const labels = new Map<Entry, Label>();
  for (const entry of entries) {
    const label = labelOf(entry.name);
    if (label) labels.set(entry, label);
  }
  // Anyone might write a name like Canvas's, so it is believed only when it is the usual kind.
  const canvas = [...labels].filter(([, { site }]) => site === "canvas").map(([entry]) => entry);
  const isWork = (entry: Entry) => isFolder(entry) || !isDocument(entry.name);
  const others = entries.filter((entry) => !labels.has(entry) && isWork(entry));
  if (canvas.filter(isWork).length < others.length) {
    for (const entry of canvas) labels.delete(entry);
  }
  return labels;
}

function labelOf(text: string): Label | undefined {
  return moodle(text) ?? blackboard(text) ?? brightspace(text) ?? canvas(text);
}

function moodle(text: string): Label | undefined {
  const [, name = "", id, plugin, underscore = "", rest = ""] = MOODLE.exec(text) ?? [];
  if (!id) return undefined;
  // The upload splits at underscores, and takes the second piece for the ID.
  const feedbackFolder = `${name.replaceAll("_", " ")}_${id}_assignsubmission_file${underscore}`;
  return { site: "moodle", name, id, rest, order: Number(plugin === "file"), feedbackFolder };
}

function canvas(text: string): Label | undefined {
  const match = CANVAS_QUIZ.exec(text) ?? CANVAS.exec(text) ?? CANVAS_TEXT.exec(text);
  const [, name = "", id, fileId, rest = ""] = match ?? [];
  if (!id || DATED.test(text)) return undefined;
  return { site: "canvas", name, id, rest, order: Number(fileId) };
}

function blackboard(text: string): Label | undefined {
  const [, id, time = "", rest = "receipt.txt"] = BLACKBOARD.exec(text) ?? [];
  if (!id) return undefined;
  return { site: "blackboard", name: id, id, rest, order: Number(time.replaceAll("-", "")) };
}

function brightspace(text: string): Label | undefined {
  const [, id, name = "", day, hour, minute, half, rest = ""] = BRIGHTSPACE.exec(text) ?? [];
  if (!id) return undefined;
  const order = Date.parse(`${day} ${hour}:${minute} ${half} UTC`) || 0;
  return { site: "brightspace", name, id, rest, order };
}
