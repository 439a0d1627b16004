import { InputError } from "../../common/errors.ts";
import { MAX_CLAIMS } from "./limits.ts";

/** A browser's request for a name that another browser has. */
export interface NameClaim {
  readonly name: string;
  /** Of the page that it would get. */
  readonly key: string;
  /** Both its screen and the host's show this, so that the host can see who is asking. */
  readonly code: string;
}

/** The claims that wait for the host. They do not outlive a restart. */
export class NameClaims {
  #waiting: NameClaim[] = [];

  /** Oldest first. */
  get waiting(): readonly NameClaim[] {
    return this.#waiting;
  }

  add(claim: NameClaim): void {
    if (this.#waiting.some(({ code }) => code === claim.code)) {
      throw new InputError("Try once more.");
    }
    this.#waiting = [...this.#waiting, claim].slice(-MAX_CLAIMS);
  }

  take(code: string): NameClaim | undefined {
    const claim = this.#waiting.find((it) => it.code === code);
    this.#waiting = this.#waiting.filter((it) => it !== claim);
    return claim;
  }

  /** Drops every claim to this name. */
  settle(name: string): void {
    this.#waiting = this.#waiting.filter((it) => it.name !== name);
  }
}
