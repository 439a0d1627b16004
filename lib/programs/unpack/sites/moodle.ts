// NAME_ID_assignsubmission_PLUGIN, as a folder or before a file's own name.
import type { Labels } from "./label.ts";

const NAME = /^(.*?)(?:_(\d*))?_assignsubmission_([a-z\d]+)(?:(_)(.*))?$/s;

export function moodleLabels(names: readonly string[]): Labels {
  const labels: Labels = new Map();
  for (const text of names) {
    const [, name = "", number, plugin, underscore = "", rest = ""] = NAME.exec(text) ?? [];
    if (!plugin) continue;
    const id = number || undefined;
    // The upload splits at underscores, and takes the second piece for the ID.
    const folder = `${name.replaceAll("_", " ")}_${id}_assignsubmission_file${underscore}`;
    const feedback = id ? { path: `${folder}/feedback.html` } : undefined;
    labels.set(text, {
      site: "moodle",
      name,
      id,
      rest,
      feedback,
      order: Number(plugin === "file"),
    });
  }
  return labels;
}
