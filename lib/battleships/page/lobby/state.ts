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

export interface RoundState {
  readonly number: number;
  readonly endsAt: number;
  readonly isOver: boolean;
  readonly standings: readonly Placing[];
}

/** `names` and `hits` are by seat. */
export interface ListedGame {
  readonly id: number;
  readonly names: readonly string[];
  readonly hits: readonly number[];
}

export interface Hall {
  readonly people: readonly { name: string; status: PersonStatus; isProgram: boolean }[];
  readonly games: readonly ListedGame[];
  readonly leaderboard: readonly Placing[];
  /** The latest, even once it is over. */
  readonly round?: RoundState;
}

/** What a visitor is told on whichever screen they have. */
export interface VisitorNews {
  readonly notice: string;
  readonly challenged?: string;
  readonly challengers: readonly string[];
  /** Of the round that is on. */
  readonly isSittingOut: boolean;
}

/** Times are by the server's clock, since a phone's may be wrong. */
interface Timed {
  readonly now: number;
}

export interface DoorState {
  readonly page: "lobby-door";
  readonly isDoorOpen: boolean;
  /** Of the requests for a name back that the host has not yet answered. */
  readonly codes: readonly string[];
}

export interface GameState extends Timed, VisitorNews {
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
  /** The players who have lost the connection. */
  readonly away: readonly string[];
}

export interface ProgramPortState {
  readonly port: number;
  readonly opponent: string;
  readonly isWaiting: boolean;
  readonly frames: readonly string[];
  readonly report: string;
  readonly stranger?: string;
}

export interface HallState extends Timed, VisitorNews {
  readonly page: "lobby-hall";
  readonly name: string;
  readonly hall: Hall;
  /** The AIs that can be played. */
  readonly levels: readonly { name: string; label: string }[];
  readonly isSeeking: boolean;
  readonly game?: WatchedGame;
  readonly program?: ProgramPortState;
}

export interface SmallGame extends ListedGame {
  /** Each seat's own waters, row by row, with the initial of each cell's mark. */
  readonly seas: readonly string[];
  /** Once it is over, the winner's seat, or -1. */
  readonly winner?: number;
}

export interface ProjectorState {
  /** One of these is shown large. With neither, the way in is. */
  readonly game?: WatchedGame;
  readonly podium?: RoundState;
  /** Whether the host chose it. */
  readonly isPicked: boolean;
  readonly others: readonly SmallGame[];
  /** How many more games there is no room for. */
  readonly unshownGames: number;
  /** The numbers of the rounds that have a podium. */
  readonly pastRounds: readonly number[];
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
  /** Requests for a name back, oldest first. */
  readonly claims: readonly { name: string; code: string; isConnected: boolean }[];
  readonly projector: ProjectorState;
}
