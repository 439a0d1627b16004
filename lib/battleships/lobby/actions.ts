// What the buttons of the door, of a visitor's page and of the host's do. Each throws an
// `InputError` to refuse.
import { attempt, InputError } from "../../common/errors.ts";
import { keyOf } from "../../web/secrets.ts";
import type { DoorMessage, HostMessage, VisitorMessage } from "../page/lobby/messages.ts";
import { Fleet } from "../rules/fleet.ts";
import type { Lobby } from "./lobby.ts";
import type { Visitor } from "./visitor.ts";

export function actAtDoor(message: DoorMessage, lobby: Lobby): void {
  const key = keyOf(message.secret);
  if (message.type === "enter") return lobby.enter(message.name, key);
  const visitor = lobby.find(message.name);
  if (!visitor) throw new InputError("Nobody here has that name.");
  lobby.claims.add({ name: visitor.name, key, code: message.code });
  lobby.hasChanged = true;
}

/** `from` is the address of the visitor's browser. */
export function actFor(
  visitor: Visitor,
  lobby: Lobby,
  message: VisitorMessage,
  from: string,
): void {
  if (!visitor.messageRate.allows()) throw new InputError("That is too many messages. Slow down.");
  if (message.type === "place" || message.type === "fire") {
    const human = visitor.game?.human;
    if (!human || !visitor.isPlaying) throw new InputError("You are not in a game.");
    if (message.type === "place") human.place(Fleet.of(message.ships));
    else human.fire(message.cell);
    return visitor.refresh();
  }
  visitor.tell("");
  const refusal = attempt(() => actInHall(visitor, message, lobby, from));
  if (refusal instanceof InputError) {
    // As a notice, it is shown whichever button was pressed, on whichever screen.
    visitor.tell(refusal.message);
    throw refusal;
  }
  lobby.hasChanged = true;
}

function actInHall(
  visitor: Visitor,
  message: Exclude<VisitorMessage, { type: "place" | "fire" }>,
  lobby: Lobby,
  from: string,
): void {
  if (!visitor.gameRate.allows()) throw new InputError("That is too many messages. Slow down.");
  switch (message.type) {
    case "seen":
      return;
    case "leave":
      return visitor.resign("left");
    case "rematch":
      return message.accept ? rematch(visitor, lobby) : finish(visitor, lobby);
    case "continue":
      return finish(visitor, lobby);
    case "play":
      requireIdle(visitor);
      return lobby.games.startWithBot(visitor, message.level);
    case "seek":
      return seek(visitor, message.wants, lobby);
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
  const { name, kind } = table.game.seats[1 - seat]!;
  if (table.isRated) challenge(visitor, name, lobby);
  else if (kind === "ai") lobby.games.startWithBot(visitor, name);
  // Their own program starts the next game by connecting.
  else visitor.returnToHall();
}

/** Leaving a result is also the answer to an opponent who wants a rematch. */
function finish(visitor: Visitor, lobby: Lobby): void {
  decline(visitor, lobby.opponentOf(visitor));
  visitor.returnToHall();
}

function seek(visitor: Visitor, wants: boolean, lobby: Lobby): void {
  if (!lobby.round) visitor.seekingSince = wants ? lobby.options.now() : undefined;
  else if (visitor.isSittingOut === wants) {
    lobby.record({ type: "sitting-out", name: visitor.name, isOut: !wants });
  }
}

/** Challenges a visitor, or accepts if they challenged first. With no name, takes it back. */
function challenge(visitor: Visitor, name: string | undefined, lobby: Lobby): void {
  visitor.challenge(undefined);
  if (name === undefined) return;
  requireIdle(visitor);
  const other = lobby.find(name);
  const now = lobby.options.now();
  if (!other || other === visitor) throw new InputError("They are not here.");
  if (lobby.round) throw new InputError("During a round, the lobby does the pairing.");
  if (visitor.isPlayedByProgram && !visitor.isFree(now)) {
    throw new InputError("Start your program first.");
  }
  if (!other.isFree(now)) throw new InputError(`${other.name} is not free just now.`);
  if (other.challenged === visitor) lobby.games.startRated(other, visitor);
  else visitor.challenge(other);
}

function decline(visitor: Visitor, challenger: Visitor | undefined): void {
  if (challenger?.challenged !== visitor) return;
  challenger.challenge(undefined);
  challenger.tell(`${visitor.name} said no.`);
}

function watch(visitor: Visitor, id: number | undefined, lobby: Lobby): void {
  visitor.watch(id === undefined ? undefined : lobby.games.tables.get(id));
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
  const { round, rounds } = lobby;
  switch (message.type) {
    case "door":
      return lobby.record({ type: "door", isOpen: message.isOpen });
    case "remove": {
      const visitor = lobby.find(message.name);
      return visitor && lobby.record({ type: "removed", name: visitor.name });
    }
    case "claim": {
      const claim = lobby.claims.take(message.code);
      lobby.hasChanged = true;
      if (!claim || !message.isGranted) return;
      return lobby.record({ type: "visitor", name: claim.name, key: claim.key });
    }
    case "show": {
      const podium = rounds.find((it) => it.number === message.round && it !== round);
      return lobby.projector.pick(lobby.games.tables.get(message.table ?? 0) ?? podium, now);
    }
    case "end-round":
      return round && lobby.record({ type: "round", round: round.number, endsAt: now });
    case "round": {
      if (round) throw new InputError("A round is already on.");
      const endsAt = now + Math.round(message.minutes * 60_000);
      return lobby.record({ type: "round", round: (rounds.at(-1)?.number ?? 0) + 1, endsAt });
    }
  }
}
