"""A Battle Tank client to start from. It drives to the nearest pile of coins.

    battleships tank check tank_bot.py
    battleships tank play tank_bot.py --watch

It speaks the documented dialect of docs/tank-protocol.md. Your ideas go in `choose`.
"""

import socket
import sys
from collections import deque

COMMANDS = ["UP", "RIGHT", "DOWN", "LEFT"]
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
JOIN_REFUSALS = {"PLAYERS_FULL", "ALREADY_ADDED", "GAME_ALREADY_STARTED"}
# Time is counted in updates, not by the clock, so that it also works with --lockstep.
UPDATE_MS = 1000


def cell(text):
    x, y = text.split(",")[:2]
    return int(x), int(y)


def entries(field):
    return [entry for entry in field.split(";") if entry]


class Game:
    def __init__(self):
        self.name = None
        self.size = 10  # It is never sent, so it grows to hold whatever is seen.
        self.now = 0
        self.bricks = set()
        self.stones_and_water = set()
        self.piles = {}  # cell: when it expires
        self.tanks = {}  # name: (cell, direction), for the living

    def see(self, places):
        self.size = max([self.size] + [max(place) + 1 for place in places])

    def hear(self, kind, fields):
        if kind == "S":
            self.name = fields[0]
        elif kind == "I":
            self.stones_and_water = {cell(e) for field in fields[-2:] for e in entries(field)}
            self.see(self.stones_and_water)
        elif kind == "C":
            self.piles[cell(fields[0])] = self.now + int(fields[1])
            self.see(self.piles)
        elif kind == "G":
            self.hear_update(fields)

    def hear_update(self, fields):
        self.now += UPDATE_MS
        self.bricks = {cell(e) for e in entries(fields[-1]) if not e.endswith(",4")}
        self.tanks = {}
        for field in fields[:-1]:
            name, place, direction, _shot, health = field.split(";")[:5]
            if int(health) > 0:
                self.tanks[name] = cell(place), int(direction)
        taken = {place for place, _ in self.tanks.values()}
        self.see(taken)
        self.piles = {p: end for p, end in self.piles.items() if end > self.now and p not in taken}

    def choose(self):
        """The first command of the shortest way to a pile. A turn takes as long as a step."""
        blocked = self.bricks | self.stones_and_water | {p for p, _ in self.tanks.values()}
        start = self.tanks[self.name]
        first_commands = {start: None}
        queue = deque([start])
        while queue:
            pose = queue.popleft()
            (x, y), facing = pose
            if (x, y) in self.piles:
                return first_commands[pose]
            for direction, (dx, dy) in enumerate(STEPS):
                place = (x, y)
                if direction == facing:
                    place = (x + dx, y + dy)
                    if place in blocked or min(place) < 0 or max(place) >= self.size:
                        continue
                if (place, direction) not in first_commands:
                    first_commands[place, direction] = first_commands[pose] or COMMANDS[direction]
                    queue.append((place, direction))
        return "SHOOT"


def messages(connection):
    """One read may hold several messages, or only part of one."""
    unread = ""
    while data := connection.recv(4096):
        *whole, unread = (unread + data.decode("ascii")).split("#")
        yield from whole


def main():
    host = sys.argv[1] if len(sys.argv) > 1 else "localhost"
    port = int(sys.argv[2]) if len(sys.argv) > 2 else 6000
    game = Game()
    with socket.create_connection((host, port)) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.sendall(b"JOIN#")
        for message in messages(connection):
            kind, *fields = message.strip().split(":")
            if kind in JOIN_REFUSALS:
                print("Could not join:", kind)
            if kind in JOIN_REFUSALS or kind in ("GAME_FINISHED", "GAME_HAS_FINISHED"):
                return
            game.hear(kind, fields)
            # One command for each update is never too quick.
            if kind == "G" and game.name in game.tanks:
                connection.sendall(game.choose().encode("ascii") + b"#")


if __name__ == "__main__":
    main()
