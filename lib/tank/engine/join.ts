import { type Address, formatAddress } from "../../net/address.ts";
import { Failure } from "../../common/errors.ts";
import { abortable, within } from "../../common/wait.ts";
import type { Dialect, Refusal, ServerMessage } from "../rules/message.ts";
import { tidyName } from "../rules/names.ts";
import type { Scene } from "../rules/scene.ts";
import { parseMessage } from "../rules/wire.ts";
import { traceLine } from "./client_handle.ts";
import { dial, type DialOptions, type ServerChannel } from "./dial.ts";
import { POLL_MS } from "./game.ts";
import { Pilot } from "./pilot.ts";
import type { TankPlayer } from "./player.ts";
import { isEndedBySilence } from "./silence.ts";

const JOIN_PROBLEMS: Partial<Record<Refusal, string>> = {
  PLAYERS_FULL: "The game is full",
  ALREADY_ADDED: "This address already has a tank in the game",
  GAME_ALREADY_STARTED: "The game has already started",
  GAME_HAS_FINISHED: "The game has finished",
  REQUEST_ERROR: "The server did not understand JOIN#",
};

export interface TankJoinOptions extends DialOptions {
  /** The side of the map, if it should not be worked out from the messages. */
  readonly size?: number;
  /** What to be called on the host's screens, if the server is ours. */
  readonly name?: string;
  readonly onSeat?: (seat: number) => void;
  readonly onScene?: (scene: Scene) => void;
  readonly onMessage?: (heard: { at: number; dialect: Dialect; message: string }) => void;
}

/** Plays one game on a server, and gives the last that was seen of the arena. */
export async function joinTankGame(
  server: Address,
  player: TankPlayer,
  options: TankJoinOptions,
): Promise<Scene> {
  const channel = await dial(server, options);
  try {
    return await playToEnd(
      channel,
      new Pilot(player, options.size),
      formatAddress(server),
      options,
    );
  } finally {
    channel.close();
  }
}

async function playToEnd(
  channel: ServerChannel,
  pilot: Pilot,
  serverName: string,
  { name = "", signal, trace, onSeat, onScene, onMessage }: TankJoinOptions,
): Promise<Scene> {
  const started = performance.now();
  const clock = (): number => Math.round(performance.now() - started);
  const { dialect } = channel;
  let heardAt = 0;
  let arrival = abortable(channel.next(), signal);

  function hear(text: string): void {
    trace?.(traceLine("received", serverName, text));
    const message = parseMessage(text, dialect);
    if (pilot.scene.you === undefined) throwIfRefused(message);
    heardAt = clock();
    // A record's format has only the protocol's own messages.
    if (message.type !== "roster") onMessage?.({ at: heardAt, dialect, message: text.trim() });
    if (message.type === "welcome" && pilot.scene.you === undefined) {
      // Any other server just refuses it, as it would any text.
      channel.sendName(tidyName(name));
      onSeat?.(message.seat);
    }
    pilot.hear(message, heardAt);
    onScene?.(pilot.scene);
  }

  while (true) {
    const text = await within(POLL_MS, arrival, () => "");
    if (text === undefined) {
      throw new Failure("The server closed the connection before the game was over.");
    }
    if (text) {
      hear(text);
    } else if (
      isEndedBySilence(clock() - heardAt, { ...pilot.scene, dialect, updates: pilot.updates })
    ) {
      const last: Scene = { ...pilot.scene, phase: "over", isEndInferred: true };
      onScene?.(last);
      return last;
    }
    if (pilot.scene.phase === "over") return pilot.scene;
    if (text) arrival = abortable(channel.next(), signal);
    for (const command of pilot.poll(clock())) channel.send(command);
  }
}

function throwIfRefused(message: ServerMessage): void {
  if (message.type !== "refusal") return;
  throw new Failure(
    `${JOIN_PROBLEMS[message.refusal] ?? "The server refused"} (${message.refusal}#).`,
  );
}
