"""The starter bot, seeded, with one thing changed. Usage: variant_bot.py NAME HOST PORT."""
import os
import random
import signal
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
