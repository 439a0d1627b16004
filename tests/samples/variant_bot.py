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

PATIENCE = 0.8
Plain = SlowStarter = Bot


def wait_at_gate():
    """Holds a tournament up while a file exists, so that a test can be sure to kill it in time."""
    while os.path.exists(os.environ.get("GATE", "")):
        time.sleep(0.1)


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


class WaryDodger(Dodger):
    """Dodges only once its opponent has followed up a hit, as a random auditor would not."""

    def answer(self, x, y):
        is_followed = any(len(self.shot_at_us.intersection(cells)) > 1 for _, cells in self.ships)
        return (Dodger if is_followed else Bot).answer(self, x, y)


class EarlyDodger(Dodger):
    """Dodges only the first thirty shots."""

    def answer(self, x, y):
        return (Dodger if len(self.shot_at_us) < 30 else Bot).answer(self, x, y)


class Impatient(Bot):
    """Gives up on a socket that is silent for a while, as with setSoTimeout."""

    def play(self, role):
        self.connection.settimeout(PATIENCE)
        first = self.stream.peek(1)
        self.connection.settimeout(None)
        return first and super().play(role)


class OpensASpare(Bot):
    """Connects once more in the middle of a game, and leaves that connection open."""

    def attack(self):
        if len(self.untried) == 97:
            self.spare = socket.create_connection(self.connection.getpeername())
        return super().attack()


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
        if Learner.games == 2:
            wait_at_gate()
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
    if name == "SlowStarter":
        time.sleep(1.5 * PATIENCE)
    while name == "StaysAlive":
        bot.main(Learner)
    bot.main(globals()[name])
    while os.environ.get("STAYS_ALIVE"):
        if name == "SlowStarter":
            wait_at_gate()
        bot.main(globals()[name])
