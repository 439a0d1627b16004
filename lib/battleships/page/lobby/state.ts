import type { Names } from "../../rules/narration.ts";
import type { GameView } from "../../rules/view.ts";
import type { BoardState } from "../state.ts";

export type LobbyState = DoorState | VisitorState | HostState;
export type VisitorState = HallState | GameState;
export type PersonStatus = "free" | "playing" | "away";

export interface Placing {
  readonly rank: number;
  readonly name: string;
  readonly wins: number;
  readonly losses: number;
  readonly elo?: number;
}

export interface Hall {
  readonly people: readonly { name: string; status: PersonStatus; isProgram: boolean }[];
  readonly games: readonly { id: number; names: readonly string[]; hits: readonly number[] }[];
  readonly leaderboard: readonly Placing[];
  /** The latest, even once it is over. */
  readonly round?: {
    readonly number: number;
    readonly endsAt: number;
    readonly isOver: boolean;
    readonly standings: readonly Placing[];
  };
}

/** Times are by the server's clock, since a phone's may be wrong. */
interface Timed {
  readonly now: number;
}

export interface DoorState {
  readonly page: "lobby-door";
  readonly isDoorOpen: boolean;
}

export interface GameState extends Timed {
  readonly page: "lobby-game";
  readonly board: BoardState;
  readonly opponent: string;
  readonly dueAt?: number;
}

export interface WatchedGame {
  readonly view: GameView;
  readonly names: Names;
  /** Whether it is the visitor's own program's. */
  readonly isOwn: boolean;
}

export interface ProgramPortState {
  readonly port: number;
  readonly opponent: string;
  readonly isWaiting: boolean;
  readonly frames: readonly string[];
  readonly report: string;
  readonly stranger?: string;
}

export interface HallState extends Timed {
  readonly page: "lobby-hall";
  readonly name: string;
  readonly hall: Hall;
  /** The AIs that can be played. */
  readonly levels: readonly { name: string; label: string }[];
  readonly notice: string;
  readonly isSeeking: boolean;
  readonly challenged?: string;
  readonly challengers: readonly string[];
  readonly game?: WatchedGame;
  readonly program?: ProgramPortState;
}

export interface HostState extends Timed {
  readonly page: "lobby-host";
  readonly url: string;
  /** The rows of the address's QR code, with a 1 for each dark square. */
  readonly qr: readonly string[];
  /** The open port for programs. */
  readonly port: number;
  readonly isDoorOpen: boolean;
  readonly hall: Hall;
}
