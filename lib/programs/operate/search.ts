// Chooses which guesses to try next, after starting a program with others has failed.

/** An option with how likely it is, from about 10 for nearly sure down to 0. */
export interface Guess {
  readonly answer: string;
  readonly score: number;
  /** Names a choice that is made only once, however it is typed. */
  readonly once?: string;
  /** What it takes the question to be about, if that is one of the game's own. */
  readonly topic?: string;
}

interface Decision {
  readonly key: string;
  options: readonly Guess[];
}

/** What each step back from the failure costs, and what each step of progress earns. */
const STEP_BACK_COST = 1.5;
const PROGRESS_WORTH = 4;

/** One start of a program. A question that comes again gets the same answer. */
export class Attempt {
  decisions: Decision[] = [];
  /** How far it got. More is better. */
  progress = 0;

  constructor(
    readonly answers = new Map<string, string>(),
    /** What the program said when it refused an answer, in this attempt or one that led to it. */
    readonly complaints = new Map<string, readonly string[]>(),
    readonly cost = 0,
  ) {}

  /** `options` must not be empty. */
  choose(key: string, options: readonly Guess[]): string {
    if (!this.answers.has(key)) this.answers.set(key, ranked(options)[0]!.answer);
    // The latest decision is the first suspect.
    this.dismiss(key);
    this.decisions.push({ key, options });
    return this.answers.get(key)!;
  }

  /** Clears a decision of suspicion. */
  dismiss(key: string): void {
    this.decisions = this.decisions.filter((decision) => decision.key !== key);
  }

  /** Makes an earlier decision the first suspect. */
  suspect(key: string): void {
    this.choose(key, this.decisions.find((decision) => decision.key === key)!.options);
  }

  /**
   * Makes first suspects of the decisions that passed over an answer with this text in it, which is
   * then all that they offer. The one that came nearest to giving it is tried first.
   */
  suspectLackOf(text: string): void {
    const suspects = this.decisions.flatMap(({ key, options }) => {
      const wanted = ranked(options).filter(({ answer }) => answer.includes(text));
      const given = ranked(options).find(({ answer }) => answer === this.answers.get(key));
      if (!wanted[0] || given?.answer.includes(text)) return [];
      return [{ key, wanted, lead: (given?.score ?? 0) - wanted[0].score }];
    });
    for (const { key, wanted } of suspects.sort((a, b) => a.lead - b.lead).reverse()) {
      this.choose(key, wanted);
    }
  }

  /** Replaces a decision's options, since a complaint may have made a better one plain. */
  reconsider(key: string, complaint: readonly string[], options: readonly Guess[]): void {
    this.complaints.set(key, [...new Set([...complaint, ...this.complaints.get(key) ?? []])]);
    if (options.length > 0) {
      this.decisions.find((decision) => decision.key === key)!.options = options;
    }
  }

  /** For options that are simply in order. */
  pick<Option extends string>(key: string, options: readonly Option[], stepCost = 1): Option {
    const guesses = options.map((answer, place) => ({ answer, score: -place * stepCost }));
    return this.choose(key, guesses) as Option;
  }
}

/** Likeliest first, each once. */
export function ranked<Option extends Guess>(guesses: readonly Option[]): Option[] {
  const sorted = guesses.toSorted((a, b) => b.score - a.score);
  return [...Map.groupBy(sorted, ({ answer }) => answer).values()].map(([best]) => best!);
}

/**
 * Gives attempts for as long as the caller asks, which says that the last one failed. Each differs
 * in one answer from an earlier one: best from one that got far, and near to where that failed.
 */
export function* attempts(first = new Attempt()): Generator<Attempt> {
  const failed: Attempt[] = [];
  const tried = new Set<string>();
  for (let attempt: Attempt | undefined = first; attempt;) {
    tried.add(signatureOf(attempt.answers));
    yield attempt;
    tried.add(signatureOf(attempt.answers));
    failed.push(attempt);
    attempt = failed.flatMap(variationsOf).sort((a, b) => a.priority - b.priority)
      .find(({ next }) => !tried.has(signatureOf(next.answers)))?.next;
  }
}

function variationsOf(attempt: Attempt): { next: Attempt; priority: number }[] {
  const { answers, complaints, decisions, progress } = attempt;
  return decisions.toReversed().flatMap(({ key, options }, stepsBack) => {
    const guesses = ranked(options);
    const others = guesses.filter(({ answer }) => answer !== answers.get(key));
    return others.map(({ answer, score, topic }, index) => {
      // A long list of forms on one topic must not crowd out another reading of the question.
      const place = others.slice(0, index).filter((other) => other.topic === topic).length;
      const cost = attempt.cost + 1 + (guesses[0]!.score - score + place) / 2 +
        STEP_BACK_COST * stepsBack;
      const next = new Attempt(new Map(answers).set(key, answer), new Map(complaints), cost);
      return { next, priority: cost - PROGRESS_WORTH * progress };
    });
  });
}

function signatureOf(answers: ReadonlyMap<string, string>): string {
  return JSON.stringify([...answers].sort());
}
