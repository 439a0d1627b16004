import { Argument, type Command } from "commander";
import { LEVELS } from "../../players/battleships/ai/levels.ts";
import { TANK_LEVELS } from "../../players/tank/bots.ts";
import { stdout } from "../terminal/output.ts";
import { examples } from "./flags.ts";

// Each script asks the program itself, so completions cannot fall behind the flags. Where the
// program offers nothing, the shell completes file names.
const SCRIPTS: Record<string, string> = {
  bash: `_battleships() {
  local line="\${COMP_LINE:0:COMP_POINT}" words IFS=$' \\t\\n'
  read -ra words <<<"$line"
  [[ $line == *" " ]] && words+=("")
  COMPREPLY=($(battleships complete -- "\${words[@]:1}"))
  # Bash breaks words at a colon, and replaces only what follows it.
  [[ $line == *" " || \${words[*]: -1} != *:* ]] || COMPREPLY=("\${COMPREPLY[@]#*:}")
}
complete -o default -F _battleships battleships`,
  zsh: `_battleships() {
  local -a choices=(\${(f)"$(battleships complete -- "\${(@)words[2,CURRENT]}")"})
  if (( $#choices )); then compadd -a choices; else _files; fi
}
compdef _battleships battleships`,
  fish: `function __battleships_choices
  set -l typed (commandline -ct)
  battleships complete -- (commandline -opc)[2..] "$typed"
end
complete -c battleships -f -n 'count (__battleships_choices) >/dev/null' -a '(__battleships_choices)'`,
  powershell: `Register-ArgumentCompleter -Native -CommandName battleships -ScriptBlock {
  param($word, $line, $cursor)
  $before = $line.CommandElements | Select-Object -Skip 1 | Where-Object { $_.Extent.EndOffset -lt $cursor }
  $words = @($before | ForEach-Object { "$_" }) + $(if ($word) { $word } else { ' ' })
  battleships complete '--' @words
}`,
};

export function addCompletions(program: Command): void {
  program.command("completions")
    .description("print a script that makes the Tab key complete commands and flags")
    .addArgument(new Argument("<SHELL>").choices(Object.keys(SCRIPTS)))
    .addHelpText("after", examples("completions bash >> ~/.bashrc"))
    .action((shell: string) => stdout.line(SCRIPTS[shell]));

  program.command("complete", { hidden: true })
    .argument("[WORD...]")
    .action((words: string[]) => {
      const typed = words.pop()?.trim() ?? "";
      for (const choice of choicesAfter(program, words, typed)) {
        if (choice.startsWith(typed)) stdout.line(choice);
      }
    });
}

function choicesAfter(program: Command, words: readonly string[], typed: string): string[] {
  const command = words.reduce(
    (parent, word) => parent.commands.find((child) => child.name() === word) ?? parent,
    program,
  );
  const flag = command.options.find(({ long }) => long === words.at(-1));
  if (flag?.flags.endsWith("<P>")) {
    return ["human", "web", ...(words.includes("tank") ? TANK_LEVELS : LEVELS).keys(), "script:"];
  }
  if (flag?.required) return flag.argChoices ?? [];
  const takesPath = command.registeredArguments.some(({ argChoices }) => !argChoices);
  const offersFlags = typed.startsWith("-") || !takesPath;
  const help = command.createHelp();
  return [
    ...help.visibleCommands(command).map((child) => child.name()),
    ...command.registeredArguments.flatMap(({ argChoices }) => argChoices ?? []),
    ...offersFlags ? help.visibleOptions(command).map(({ long }) => long!) : [],
  ];
}
