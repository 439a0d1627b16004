import type * as v from "valibot";

/** What the server needs to show one kind of page. `State` is what that page draws. */
export interface PageApp<State extends object, Message> {
  /** The bundle of an entry point that calls `mount`. */
  readonly script: string;
  /** Follows the styles that every page shares. */
  readonly style: string;
  /** What the page may send. */
  readonly messages: v.GenericSchema<unknown, Message>;
  /** Never set. It lets the compiler check what is published to this app's pages. */
  readonly stateType?: State;
}
