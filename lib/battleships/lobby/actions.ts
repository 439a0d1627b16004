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
  if (message.type === "place" || message.type === "fire") {
    const human = visitor.game?.human;
    if (!human) throw new InputError("You are not in a game.");
    if (message.type === "place") human.place(Fleet.of(message.ships));
    else human.fire(message.cell);
    return visitor.page.refresh();
  }
  if (!visitor.gameRate.allows()) throw new InputError("That is too many messages. Slow down.");
  visitor.notice = "";
  actInHall(visitor, message, lobby, from);
  lobby.hasChanged = true;
  visitor.page.refresh();
}

function actInHall(
  visitor: Visitor,
  message: Exclude<VisitorMessage, { type: "place" | "fire" }>,
  lobby: Lobby,
  from: string,
): void {
  switch (message.type) {
    case "leave":
      return visitor.resign("They left the game.");
    case "rematch":
      return message.accept ? rematch(visitor, lobby) : visitor.returnToHall();
    case "continue":
      return visitor.returnToHall();
    case "play":
      requireIdle(visitor);
      return lobby.playBot(visitor, message.level);
    case "seek":
      if (!message.wants) return visitor.sitOut();
      return lobby.isInRound ? visitor.joinRound() : visitor.seek(lobby.options.now());
    case "challenge":
      return challenge(visitor, message.name, lobby);
    case "decline":
      return decline(visitor, lobby.find(message.name));
    case "watch":
      return watch(visitor, message.table, lobby);
    case "program":
      return setProgram(visitor, message, lobby, from);
  }
}

function requireIdle({ isPlaying }: Visitor): void {
  if (isPlaying) throw new InputError("Finish the game that is on first.");
}

function rematch(visitor: Visitor, lobby: Lobby): void {
  requireIdle(visitor);
  if (!visitor.game) throw new InputError("You are not in a game.");
  const { table, seat } = visitor.game;
  const opponent = table.names[1 - seat]!;
  if (table.isRated) challenge(visitor, opponent, lobby);
  // Their own program starts the next game by connecting.
  else if (opponent === visitor.name) visitor.returnToHall();
  else lobby.playBot(visitor, opponent);
}

/** Challenges a visitor, or accepts if they challenged first. With no name, takes it back. */
function challenge(visitor: Visitor, name: string | undefined, lobby: Lobby): void {
  visitor.challenge(undefined);
  if (name === undefined) return;
  requireIdle(visitor);
  const other = lobby.find(name);
  const now = lobby.options.now();
  if (!other || other === visitor) throw new InputError("They are not here.");
  if (lobby.isInRound) throw new InputError("During a round, the lobby does the pairing.");
  if (!visitor.isFree(now)) throw new InputError("Start your program first.");
  if (!other.isFree(now)) throw new InputError(`${other.name} is not free just now.`);
  if (other.challenged === visitor) lobby.playEachOther(other, visitor);
  else visitor.challenge(other);
}

function decline(visitor: Visitor, challenger: Visitor | undefined): void {
  if (challenger?.challenged !== visitor) return;
  challenger.challenge(undefined);
  challenger.notice = `${visitor.name} said no.`;
  challenger.page.refresh();
}

function watch(visitor: Visitor, id: number | undefined, lobby: Lobby): void {
  visitor.watch(id === undefined ? undefined : lobby.tables.get(id));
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
  } else lobby.connectProgram(visitor, opponent, from);
  const { program, name } = visitor;
  if (allows !== undefined) program?.allow(allows);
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
  }
}
