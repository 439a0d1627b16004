import { MemoryFile } from "../../players/battleships/memory.ts";
import { openPlayer } from "../../players/battleships/registry.ts";
import type { LocalPlayer, Person } from "../../players/local_player.ts";
import { namesPerson, namesProgram } from "../../players/spec.ts";
import { withScratchFolder } from "../programs/scratch.ts";
import { eventLine, RECORD_FORMAT } from "../battleships/rules/record.ts";
import { InputError, messageOf } from "../common/errors.ts";
import { Random } from "../common/random.ts";
import { Recorder } from "../common/record_file.ts";
import { type AnyFleet, type NewPlayer, withObserver } from "../battleships/engine/player.ts";
import type { SeriesOptions, Tally } from "../battleships/engine/series.ts";
import { stderr } from "../terminal/output.ts";
import { TerminalUser } from "./by_hand.ts";
import { limitMs } from "./flags.ts";
import type { GameFlags } from "./game_flags.ts";
import { Reporter } from "./reporter.ts";
import type { Run } from "./run.ts";
import { playerContextFor, tracerFor } from "./player_context.ts";

/** What a command needs to start the engine. */
export interface Session {
  readonly newPlayer: NewPlayer<AnyFleet>;
  /** Present when the flags name an opponent on this machine. */
  readonly newOpponent: NewPlayer<AnyFleet> | undefined;
  readonly options: SeriesOptions;
  /** Tells the user something, without disturbing JSON or a person's screen. */
  readonly inform: (text: string) => void;
  /** For a host, who may be without an opponent for a while. */
  readonly noteCompany: (isPresent: boolean) => void;
}

/** Opens the players, records and reports the games that `engine` plays, and tidies up. */
export function runSession(
  flags: GameFlags,
  run: Run,
  engine: (session: Session) => Promise<Tally>,
): Promise<void> {
  const programs = [flags.player, flags.opponent ?? "ai"].filter(namesProgram);
  if (programs.length === 0) return playSession(flags, run, engine);
  if (namesProgram(flags.player) && (flags.fair || flags.forever || flags.fleet !== undefined)) {
    throw new InputError(
      "A program keeps its own fleet and plays one game at a time, so --fair, --fleet and --forever do not apply to it.",
    );
  }
  return withScratchFolder((scratch) => playSession(flags, run, engine, scratch));
}

async function playSession(
  flags: GameFlags,
  run: Run,
  engine: (session: Session) => Promise<Tally>,
  scratch?: string,
): Promise<void> {
  const context = playerContextFor(flags, run, new Random(flags.seed));
  const { output, random } = context;
  let hasCompany = flags.opponent === undefined ||
    [flags.player, flags.opponent].every(namesPerson);
  const people: Person[] = [];
  const programs: LocalPlayer[] = [];
  const reporter = new Reporter(flags, people, run);
  let user: TerminalUser | undefined;
  let recorder: Recorder | undefined;
  let memory: MemoryFile | undefined;

  async function open(spec: string, label: string, fleet?: string): Promise<LocalPlayer> {
    if (scratch !== undefined && namesProgram(spec)) {
      const { openProgramSeat } = await import("../../players/battleships/program.ts");
      programs.push(
        await openProgramSeat(spec, {
          scratch,
          timeoutMs: limitMs(flags.timeout),
          signal: run.signal,
          person: [flags.player, flags.opponent].includes("human")
            ? undefined
            : user ??= new TerminalUser(run.signal),
        }),
      );
      return programs.at(-1)!;
    }
    const options = { ...context, fleet, fallback: flags.then, learning: flags.learning, memory };
    const local = openPlayer(spec, {
      ...options,
      hasCompany: () => hasCompany,
      random: random.fork(label),
    });
    if (local.person) people.push(local.person);
    return local;
  }

  async function closeScreens(reason?: string): Promise<void> {
    for (const person of people) person.close(reason);
    await context.web.close();
  }

  try {
    if (flags.memory !== undefined) {
      memory = await MemoryFile.open(flags.memory, (text) => stderr.line(text));
    }
    const ours = await open(flags.player, "player", flags.fleet);
    const theirs = flags.opponent === undefined
      ? undefined
      : await open(flags.opponent, "opponent");
    if (flags.record !== undefined) recorder = await Recorder.open(flags.record, RECORD_FORMAT);
    const tally = await engine({
      newPlayer(opponent) {
        const player = ours.newPlayer(opponent);
        const write = recorder?.newGame(flags.player);
        const recorded = write ? withObserver(player, (event) => write(eventLine(event))) : player;
        return withObserver(recorded, reporter.newGame(opponent));
      },
      newOpponent: theirs?.newPlayer,
      options: seriesOptions(flags, run, people),
      inform: (text) => ours.person ? ours.person.notify(text) : output.line(text),
      noteCompany: (isPresent) => void (hasCompany = isPresent),
    });
    await closeScreens();
    reporter.finish(tally);
    if (tally.aborted > 0) run.exitStatus = 1;
  } catch (error) {
    await closeScreens(messageOf(error));
    reporter.fail(error);
    throw error;
  } finally {
    recorder?.close();
    memory?.close();
    await Promise.all(programs.map((program) => program.close?.()));
  }
}

function seriesOptions(flags: GameFlags, run: Run, people: readonly Person[]): SeriesOptions {
  // The first refusal settles it, so that nobody is left with a question that no longer matters.
  function everyoneAgrees(): Promise<boolean> {
    const answers = people.map((person) => person.wantsRematch());
    const all = Promise.all(answers).then((accepts) => accepts.every(Boolean));
    return Promise.race([all, ...answers.map(async (answer) => await answer && all)]);
  }
  return {
    games: flags.games,
    playAgain: people.length > 0 && flags.games === undefined ? everyoneAgrees : undefined,
    onRematchNews(news) {
      for (const person of people) {
        if (news === "wanted") person.notify("Your opponent wants a rematch.");
        if (news === "declined") person.tellNoRematch();
      }
    },
    seed: flags.seed,
    reveal: flags.reveal,
    fair: flags.fair,
    lengthByte: flags.lengthByte,
    firstCoordinate: flags.firstCoordinate === "1" ? 1 : 0,
    timeoutMs: limitMs(flags.timeout),
    trace: tracerFor(flags),
    signal: run.signal,
  };
}
