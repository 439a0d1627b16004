"""A starter Battleships bot. docs/protocol.md has the rules and the bytes.

    python3 bot.py HOST PORT      join a game
    python3 bot.py --serve PORT   host one
"""
import random
import socket
import sys

START, END = 5, 6
PLAYER, CLIENT, SERVER = 7, 8, 9
FIRE, PREVIOUS_COORD, MISS, HIT, SUNK, DESTROYED_FLEET = range(10, 16)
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

    def attack(self):
        """Fires at random, and next to a hit first. This is the part to improve."""
        x, y = self.untried.pop()
        self.send(FIRE, x, y)
        result = self.receive()[0]
        if result == HIT:
            self.untried.sort(key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y) == 1)
        return result

    def play(self, role):
        if role == SERVER:
            starter = random.choice([CLIENT, SERVER])
            self.send(PLAYER, starter)
        else:
            starter = self.receive()[1]
        our_turn = starter == role
        while (self.attack() if our_turn else self.defend()) != DESTROYED_FLEET:
            our_turn = not our_turn
        print("I won." if our_turn else "I lost.")


def main(new_bot=Bot):
    host = sys.argv[1] if len(sys.argv) > 1 else "localhost"
    port = int(sys.argv[2]) if len(sys.argv) > 2 else 3333
    if host == "--serve":
        with socket.create_server(("127.0.0.1", port)) as listener:
            connection, role = listener.accept()[0], SERVER
    else:
        connection, role = socket.create_connection((host, port)), CLIENT
    with connection:
        new_bot(connection).play(role)


if __name__ == "__main__":
    main()
