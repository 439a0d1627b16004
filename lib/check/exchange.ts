/** One thing that a side sends or does. */
export interface ExchangeLine {
  readonly by: "checker" | "program";
  /** Its bytes or its text. It is empty if nothing is sent. */
  readonly sent: string;
  readonly meaning: string;
}

/** What keeping a case's rule looks like, and what breaking it does. */
export interface CaseExample {
  /** How both exchanges begin. */
  readonly before: readonly ExchangeLine[];
  readonly right: readonly ExchangeLine[];
  /** For an open point, this is another reading, and is allowed. */
  readonly wrong: readonly ExchangeLine[];
}

export function byChecker(sent: string, meaning = ""): ExchangeLine {
  return { by: "checker", sent, meaning };
}

export function byProgram(sent: string, meaning = ""): ExchangeLine {
  return { by: "program", sent, meaning };
}
