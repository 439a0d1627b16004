"""The starter bot, seeded, with one thing changed. Usage: variant_bot.py NAME HOST PORT."""
import os
import random
import signal
import struct
import subprocess
import sys
import time

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "..", "examples"))
import bot
from bot import *


def rewriting(change):
    """A bot whose answers pass through change(bot, answer)."""
    return type("Rewriting", (Bot,), {"answer": lambda b, x, y: change(b, Bot.answer(b, x, y))})


def framing(frame):
    return type("Framing", (Bot,), {"send": lambda b, *body: b.connection.sendall(frame(body))})


def fielding(*ships):
    return type("Fielding", (Bot,), {"place_fleet": lambda b: list(ships)})


def forgetting(is_forgotten):
    def answer(b, x, y):
        ship = next((cells for _, cells in b.ships if (x, y) in cells), None)
        if (x, y) in b.shot_at_us and is_forgotten(ship, ship and b.shot_at_us.issuperset(ship)):
            return [HIT if ship else MISS, x, y]
        return Bot.answer(b, x, y)
    return type("Forgetting", (Bot,), {"answer": answer})


def row(y, length):
    return [(x, y) for x in range(length)]


Plain = Bot
WideIntegers = framing(lambda body: struct.pack(f">{len(body) + 3}i", 5, len(body), *body, 6))
ShortLength = framing(lambda body: bytes([5, len(body) - 1, *body, 6]))
EnumPosition = framing(lambda body: bytes([5, len(body), body[0] - 10, *body[1:], 6]))
SwappedAnswer = rewriting(lambda b, a: [a[0], a[2], a[1], *a[3:]])
ExtentOrder = rewriting(lambda b, a: a[:5] + [a[6], a[5], a[7]] if len(a) > 3 else a)
LengthAsType = rewriting(lambda b, a: a[:3] + [dict(DOCKYARD)[a[3]]] + a[4:] if len(a) > 3 else a)
AlwaysTug = rewriting(lambda b, a: a[:3] + [16] + a[4:] if len(a) > 3 else a)
NeverDestroyed = rewriting(lambda b, a: [SUNK, *a[1:]] if a[0] == DESTROYED_FLEET else a)
NeverSunk = rewriting(lambda b, a: [HIT, *a[1:3]] if len(a) > 3 else a)
NoRepeats = forgetting(lambda ship, is_wreck: True)
RepeatHits = forgetting(lambda ship, is_wreck: ship and not is_wreck)
RepeatWrecks = forgetting(lambda ship, is_wreck: is_wreck)
NoTug = fielding((20, row(4, 5)))
LoneTug = fielding((16, row(9, 2)))
Stacked = fielding(*[(code, row(y, length)) for y, (code, length) in enumerate(DOCKYARD)])


class ScansForMarker(Bot):
    def receive(self):
        frame = b""
        while not frame.endswith(bytes([END])):
            frame += self.stream.read(1) or sys.exit(1)
        return frame[2:-1]


class OneReadOneFrame(Bot):
    def receive(self):
        data = self.connection.recv(2, socket.MSG_WAITALL)
        while len(data) < data[1] + 3:
            data += self.connection.recv(100)
        return data[2:2 + data[1]]


class TrustsOneRead(Bot):
    def receive(self):
        return self.connection.recv(self.connection.recv(2)[1] + 1)[:-1]


class ShortBodies(Bot):
    def receive(self):
        return self.stream.read(min(3, self.stream.read(2)[1]) + 1)[:-1]


class SmallArray(Bot):
    def answer(self, x, y):
        ([[0] * 9] * 9)[x][y]
        return super().answer(x, y)


class AlwaysStarts(Bot):
    def play(self, role):
        self.receive()
        while DESTROYED_FLEET not in (self.attack(), self.defend()):
            pass


class ExtraTurn(Bot):
    def attack(self):
        while (result := super().attack()) == HIT:
            pass
        return result


class FiresOffBoard(Bot):
    def attack(self):
        if len(self.untried) == 95:
            self.untried += [(3, 11), (0, 0)]
        return super().attack()


class AvoidsWrecks(Bot):
    def receive(self):
        body = super().receive()
        if body[0] == SUNK:
            beside = lambda x, y: max(0, body[4] - x, x - body[5]) + max(0, body[6] - y, y - body[7]) < 2
            self.untried = [cell for cell in self.untried if not beside(*cell)]
        return body


class CountsToSix(Bot):
    sunk = 0

    def attack(self):
        result = super().attack()
        self.sunk += result >= SUNK
        return SUNK if result == DESTROYED_FLEET and self.sunk < 6 else result


class LingersAfterLoss(Bot):
    def defend(self):
        result = super().defend()
        return SUNK if result == DESTROYED_FLEET else result


class Dodger(Bot):
    """Moves a ship that has not been hit out of the way."""

    def answer(self, x, y):
        for index, (code, cells) in enumerate(self.ships):
            if (x, y) in cells and self.shot_at_us.isdisjoint(cells):
                taken = {(x, y), *self.shot_at_us, *(c for _, s in self.ships if s != cells for c in s)}
                lines = [[(a + n, b) for n in range(len(cells))] for a in range(11 - len(cells)) for b in range(10)]
                lines += [[(b, a) for a, b in line] for line in lines]
                self.ships[index] = (code, random.choice([l for l in lines if taken.isdisjoint(l)] or [cells]))
        return super().answer(x, y)


class OtherDialect(Bot):
    """Counts the whole frame in the length byte, and coordinates from 1. Both are allowed."""

    def shifted(self, body, by):
        return [v if i in (0, 3) or body[0] == PLAYER else v + by for i, v in enumerate(body)]

    def send(self, *body):
        self.connection.sendall(bytes([START, len(body) + 3, *self.shifted(body, 1), END]))

    def receive(self):
        body = self.shifted(self.stream.read(self.stream.read(2)[1] - 2)[:-1], -1)
        assert min(body) >= 0
        return body


class Jittery(Bot):
    def send(self, *body):
        time.sleep(random.SystemRandom().random() * float(os.environ.get("JITTER", 0.004)))
        super().send(*body)


class Crashes(Bot):
    def attack(self):
        if len(self.untried) < 98:
            print("\x1b[31mout of cheese", file=sys.stderr)
            sys.exit(3)
        return super().attack()


class Hangs(Bot):
    """Ignores SIGTERM, and leaves a child behind as well."""

    def attack(self):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)", *sys.argv])
        time.sleep(600)


class FloodsSocket(Bot):
    def attack(self):
        self.connection.sendall(bytes([START, 3, FIRE, 0, 0, END]) * 100000)


class FloodsOutput(Bot):
    def play(self, role):
        for stream in (sys.stdout, sys.stderr):
            print("noise\n" * 900000, file=stream)
        super().play(role)


class Learner(Bot):
    """Shoots in order in its first game and sensibly after that, so a restart would show."""
    games = 0

    def attack(self):
        while Learner.games == 2 and os.path.exists(os.environ.get("GATE", "")):
            time.sleep(0.1)
        if Learner.games == 0:
            self.untried.sort()
        return super().attack()

    def play(self, role):
        super().play(role)
        Learner.games += 1


DeniesHits = rewriting(lambda b, a: [PREVIOUS_COORD, *a[1:3]] if a[0] > MISS else a)
NeverHit = rewriting(lambda b, a: [MISS, *a[1:3]] if a[0] > MISS else a)

if __name__ == "__main__":
    random.seed(1)
    name = sys.argv.pop(1)
    while name == "StaysAlive":
        bot.main(Learner)
    bot.main(globals()[name])
