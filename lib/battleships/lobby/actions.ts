// What the buttons of a visitor's page and of the host's do.
import { InputError } from "../../common/errors.ts";
import type { HostMessage, VisitorMessage } from "../page/lobby/messages.ts";
import { Fleet } from "../rules/fleet.ts";
import type { Lobby } from "./lobby.ts";
import type { Visitor } from "./visitor.ts";

/** Throws an {@link InputError} to refuse. `from` is the address of the visitor's browser. */
export function actFor(
  visitor: Visitor,
  lobby: Lobby,
  message: VisitorMessage,
  from: string,
): void {
  if (!visitor.messageRate.allows()) throw new InputError("That is too many messages. Slow down.");
  const { person } = visitor;
  if (message.type === "place" || message.type === "fire") {
    if (!person) throw new InputError("You are not in a game.");
    if (message.type === "place") person.place(Fleet.of(message.ships));
    else person.fire(message.cell);
    return visitor.screen.refresh();
  }
  if (!visitor.gameRate.allows()) throw new InputError("That is too many messages. Slow down.");
  visitor.notice = "";
  actInHall(visitor, message, lobby, from);
  lobby.hasChanged = true;
  visitor.screen.refresh();
}

function actInHall(
  visitor: Visitor,
  message: Exclude<VisitorMessage, { type: "place" | "fire" }>,
  lobby: Lobby,
  from: string,
): void {
  switch (message.type) {
    case "leave":
      return lobby.resign(visitor, "They left the game.");
    case "rematch":
      return message.accept ? rematch(visitor, lobby) : returnToHall(visitor);
    case "continue":
      return returnToHall(visitor);
    case "play":
      requireIdle(visitor);
      return lobby.playBot(visitor, message.level);
    case "seek":
      visitor.isSittingOut = !message.wants;
      visitor.seekingSince = message.wants && !lobby.isInRound ? lobby.options.now() : undefined;
      return;
    case "challenge":
      return challenge(visitor, message.name, lobby);
    case "decline": {
      const other = lobby.find(message.name);
      if (other?.challenged !== visitor) return;
      other.challenged = undefined;
      other.notice = `${visitor.name} said no.`;
      return other.screen.refresh();
    }
    case "watch":
      return watch(visitor, message.table, lobby);
    case "program":
      return setProgram(visitor, message, lobby, from);
  }
}

function requireIdle({ isPlaying }: Visitor): void {
  if (isPlaying) throw new InputError("Finish the game that is on first.");
}

function returnToHall(visitor: Visitor): void {
  if (visitor.isPlaying) return;
  const { table } = visitor;
  table?.viewers.delete(visitor.screen);
  Object.assign(visitor, { table: undefined, person: undefined, challenged: undefined });
  table?.onChange();
}

function rematch(visitor: Visitor, lobby: Lobby): void {
  requireIdle(visitor);
  const name = visitor.table?.sides.find((side) => side !== visitor.person)?.name ?? "";
  if (Object.hasOwn(lobby.options.bots, name)) {
    lobby.playBot(visitor, name as keyof typeof lobby.options.bots);
  } else if (name === visitor.name) returnToHall(visitor);
  else challenge(visitor, name, lobby);
}

/** With no name, it takes a challenge back. One that the other has made too is accepted. */
function challenge(visitor: Visitor, name: string | undefined, lobby: Lobby): void {
  const before = visitor.challenged;
  visitor.challenged = undefined;
  before?.screen.refresh();
  if (name === undefined) return;
  requireIdle(visitor);
  const other = lobby.find(name);
  if (!other || other === visitor) throw new InputError("They are not here.");
  if (lobby.isInRound) throw new InputError("During a round, the lobby does the pairing.");
  if (!lobby.isFree(visitor)) throw new InputError("Start your program first.");
  if (!lobby.isFree(other)) throw new InputError(`${other.name} is not free just now.`);
  if (other.challenged === visitor) return lobby.playEachOther(other, visitor);
  visitor.challenged = other;
  other.screen.refresh();
}

function watch(visitor: Visitor, id: number | undefined, lobby: Lobby): void {
  if (visitor.watching !== visitor.table) visitor.watching?.viewers.delete(visitor.screen);
  visitor.watching = id === undefined ? undefined : lobby.tables.get(id);
  visitor.watching?.viewers.add(visitor.screen);
  if (id !== undefined && !visitor.watching) throw new InputError("That game is over.");
}

function setProgram(
  visitor: Visitor,
  { opponent, allows }: Extract<VisitorMessage, { type: "program" }>,
  lobby: Lobby,
  from: string,
): void {
  if (opponent === undefined) {
    visitor.program?.close();
    visitor.program = undefined;
  } else {
    if (!visitor.program) lobby.openPort(visitor, from);
    visitor.programOpponent = opponent;
  }
  const { program, name } = visitor;
  if (program?.stranger && program.stranger === allows) {
    program.address = allows;
    program.stranger = undefined;
  }
  lobby.record({
    type: "port",
    name,
    port: program?.port,
    address: program?.address ?? "",
    opponent,
  });
}

export function actForHost(message: HostMessage, lobby: Lobby): void {
  const now = lobby.options.now();
  if (message.type === "door") lobby.record({ type: "door", isOpen: message.isOpen });
  else if (message.type === "remove") {
    const visitor = lobby.find(message.name);
    if (visitor) lobby.record({ type: "removed", name: visitor.name });
  } else if (message.type === "end-round") {
    if (lobby.isInRound) lobby.record({ type: "round", round: lobby.round!.number, endsAt: now });
  } else {
    if (lobby.isInRound) throw new InputError("A round is already on.");
    const round = (lobby.round?.number ?? 0) + 1;
    lobby.record({ type: "round", round, endsAt: now + Math.round(message.minutes * 60_000) });
    for (const visitor of lobby.visitors.values()) {
      Object.assign(visitor, {
        isSittingOut: false,
        challenged: undefined,
        seekingSince: undefined,
      });
    }
  }
}
