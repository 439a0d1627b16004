/** How a process ended. */
export interface ExitStatus {
  readonly code: number;
  readonly signal: string | null;
}

/** In words that follow "It": `exited with status 3`. */
export function describeExit({ code, signal }: ExitStatus): string {
  return signal ? `was killed by ${signal}` : `exited with status ${code}`;
}
