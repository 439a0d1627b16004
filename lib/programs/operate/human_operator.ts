import type { Program } from "../program.ts";

/** What a person may want once they have stopped a program. */
export type AfterStop = "again" | "skip" | "hang";

/** Someone at this machine, who operates a program by hand. */
export interface HumanOperator {
  /** Whether they sit at a terminal, which the program can then be given. */
  readonly hasTerminal: boolean;
  /** Joins their keyboard and screen to the program, until it ends. */
  takeOver(program: Program): void;
  tell(text: string): void;
  /** Asks a question whose answer is yes or no. */
  confirm(question: string): Promise<boolean>;
  /** Asks whether to play the game again, to skip this role, or to count it as a hang. */
  askAfterStop(): Promise<AfterStop>;
}
