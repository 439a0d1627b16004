import { join } from "node:path";
import { type Command, Option } from "commander";
import javaBot from "../../examples/Bot.java" with { type: "text" };
import pythonBot from "../../examples/bot.py" with { type: "text" };
import javaTank from "../../examples/TankBot.java" with { type: "text" };
import pythonTank from "../../examples/tank_bot.py" with { type: "text" };
import { InputError } from "../common/errors.ts";
import { cannotWrite } from "../common/report_file.ts";
import { printable } from "../common/text.ts";
import { infoOf } from "../common/text_file.ts";
import { joinCommand } from "../programs/command_line.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { examples } from "./flags.ts";

const STARTERS = {
  battleships: { python: ["bot.py", pythonBot], java: ["Bot.java", javaBot] },
  tank: { python: ["tank_bot.py", pythonTank], java: ["TankBot.java", javaTank] },
} as const;

/** Someone who installed the program has no checkout to copy `examples` from. */
export function addStarter(program: Command, game: keyof typeof STARTERS): void {
  const prefix = game === "tank" ? ["tank"] : [];
  program.command("starter")
    .description("write a small working bot into a folder, for you to improve")
    .argument("<FOLDER>")
    .addOption(new Option("--language <NAME>").choices(["python", "java"]).default("python"))
    .addHelpText(
      "after",
      examples(
        [...prefix, `starter my-${game === "tank" ? "tank" : "bot"} --language java`].join(" "),
      ),
    )
    .action((folder: string, { language }: { language: "python" | "java" }) => {
      const [name, source] = STARTERS[game][language];
      const path = join(folder, name);
      try {
        Deno.mkdirSync(folder, { recursive: true });
        Deno.writeTextFileSync(path, source, { createNew: true });
      } catch (error) {
        throw new InputError(cannotWrite(path, error));
      }
      const next = joinCommand(["battleships", ...prefix, "check", folder]);
      stdout.line(printable(`Wrote ${path}. Try it with: ${next}`));
      const files = Object.values(STARTERS).flatMap(({ python, java }) => [python[0], java[0]]);
      const other = files.find((file) => file !== name && infoOf(join(folder, file)));
      if (other) {
        stderr.line(
          `That folder also has ${other}, which may be run instead. Give each bot a folder of its own.`,
        );
      }
    });
}
