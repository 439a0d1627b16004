"""A starter Battleships bot. docs/protocol.md has the rules and the bytes.

    python3 bot.py HOST PORT      join a game
    python3 bot.py --serve PORT   host one

Add --fair to ask for fair play. A bot that joins also agrees to it when it is asked.
"""
import hashlib
import os
import random
import socket
import sys

START, END = 5, 6
PLAYER, CLIENT, SERVER = 7, 8, 9
FIRE, PREVIOUS_COORD, MISS, HIT, SUNK, DESTROYED_FLEET = range(10, 16)
REVEAL, COMMIT, SALT = 21, 22, 23
DOCKYARD = [(20, 5), (19, 4), (18, 4), (17, 3), (16, 2), (16, 2)]  # code, length


class Bot:
    def __init__(self, connection):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connection = connection
        self.stream = connection.makefile("rb")
        self.ships = self.place_fleet()
        self.shot_at_us = set()
        self.untried = [(x, y) for x in range(10) for y in range(10)]
        random.shuffle(self.untried)
        self.hits, self.misses = set(), set()
        self.salt = None  # Chosen only in fair play.

    def send(self, *body):
        self.connection.sendall(bytes([START, len(body), *body, END]))

    def receive(self):
        # 5 and 6 are coordinates too, so a frame is cut by its length.
        header = self.stream.read(2)
        if len(header) < 2 or header[0] != START:
            sys.exit("The opponent left, or sent a bad frame.")
        return self.stream.read(header[1] + 1)[:-1]

    def place_fleet(self):
        ships = []
        for code, length in DOCKYARD:
            while True:
                line, start = random.randrange(10), random.randrange(11 - length)
                cells = [(start + step, line) for step in range(length)]
                if random.random() < 0.5:
                    cells = [(y, x) for x, y in cells]
                if not any(cell in other for _, other in ships for cell in cells):
                    break
            ships.append((code, cells))
        return ships

    def answer(self, x, y):
        if (x, y) in self.shot_at_us:
            return [PREVIOUS_COORD, x, y]
        self.shot_at_us.add((x, y))
        for code, cells in self.ships:
            if (x, y) not in cells:
                continue
            if not self.shot_at_us.issuperset(cells):
                return [HIT, x, y]
            is_last = all(self.shot_at_us.issuperset(other) for _, other in self.ships)
            (min_x, min_y), (max_x, max_y) = cells[0], cells[-1]
            return [DESTROYED_FLEET if is_last else SUNK, x, y, code, min_x, max_x, min_y, max_y]
        return [MISS, x, y]

    def defend(self):
        _, x, y = self.receive()
        answer = self.answer(x, y)
        self.send(*answer)
        return answer[0]

    def fire(self, x, y):
        self.send(FIRE, x, y)
        result = self.receive()[0]
        if result != PREVIOUS_COORD:
            (self.misses if result == MISS else self.hits).add((x, y))
        return result

    def attack(self):
        """Fires at random, and next to a hit first. This is the part to improve."""
        x, y = self.untried.pop()
        result = self.fire(x, y)
        if result == HIT:
            self.untried.sort(key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y) == 1)
        return result

    def play(self, role):
        promise = b""  # In fair play, the digest of the opponent's fleet.
        if role == SERVER:
            while self.salt and len(promise) < 32:
                promise += self.receive()[1:]
            starter = random.choice([CLIENT, SERVER])
            self.send(PLAYER, starter)
        else:
            message = self.receive()
            while message[0] == COMMIT:
                if not self.salt:
                    self.commit(role)
                promise += message[1:]
                message = self.receive()
            starter = message[1]
        our_turn = starter == role
        while (self.attack() if our_turn else self.defend()) != DESTROYED_FLEET:
            our_turn = not our_turn
        if self.salt:
            self.reveal()
            self.check_opponent(promise[-32:])
        print("I won." if our_turn else "I lost.")

    # Fair play: send a digest of the fleet before the game, and show the fleet after it.

    def fleet_bytes(self):
        return [bytes([code, c[0][0], c[-1][0], c[0][1], c[-1][1]]) for code, c in self.ships]

    def send_in_fours(self, kind, data):
        for start in range(0, len(data), 4):
            self.send(kind, *data[start:start + 4])

    def commit(self, role):
        self.salt = os.urandom(16)
        self.our_promise = digest(self.salt, role, self.fleet_bytes())
        self.send_in_fours(COMMIT, self.our_promise)

    def reveal(self):
        for ship in self.fleet_bytes():
            self.send(REVEAL, *ship)
        self.send_in_fours(SALT, self.salt)

    def check_opponent(self, promise):
        fleet, salt = [], b""
        while len(salt) < 16:
            message = self.receive()
            if message[0] == REVEAL:
                fleet.append(message[1:])
            else:
                salt += message[1:]
        # Through a referee it may have our role, but it may not just copy our digest.
        digests = [digest(salt, role, fleet) for role in (CLIENT, SERVER)]
        if promise not in digests or promise == self.our_promise:
            sys.exit("The opponent's fleet is not the one that it promised.")
        cells = {(x, y) for _, min_x, max_x, min_y, max_y in fleet
                 for x in range(min_x, max_x + 1) for y in range(min_y, max_y + 1)}
        if not cells.issuperset(self.hits) or not cells.isdisjoint(self.misses):
            sys.exit("The opponent lied about a shot.")


def digest(salt, role, fleet):
    return hashlib.sha256(salt + bytes([role]) + b"".join(fleet)).digest()


def main(new_bot=Bot):
    args = [arg for arg in sys.argv[1:] if arg != "--fair"]
    host = args[0] if len(args) > 0 else "localhost"
    port = int(args[1]) if len(args) > 1 else 3333
    if host == "--serve":
        with socket.create_server(("127.0.0.1", port)) as listener:
            connection, role = listener.accept()[0], SERVER
    else:
        connection, role = socket.create_connection((host, port)), CLIENT
    with connection:
        bot = new_bot(connection)
        if "--fair" in sys.argv:
            bot.commit(role)
        bot.play(role)


if __name__ == "__main__":
    main()
