"""An original-dialect client as students write them, with the faults named in its arguments."""
import socket, sys, threading, time

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
from tank_bot import Game, cell, entries

port, callback = int(sys.argv[2]), int(sys.argv[3])
faults = set(sys.argv[4:])
game = Game()


def send(command):
    text = command + ("" if "no-hash" in faults else "#\n" if "println" in faults else "#")
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(text.encode())


def choose():
    if "straight" in faults and game.piles:
        (x, y), _ = game.tanks[game.name]
        px, py = min(game.piles, key=lambda p: abs(p[0] - x) + abs(p[1] - y))
        return "RIGHT" if px > x else "LEFT" if px < x else "DOWN" if py > y else "UP"
    return "MOVE_RIGHT" if "own-words" in faults else game.choose()


def act_by_clock(period):
    while True:
        time.sleep(period)
        if game.name in game.tanks:
            send(choose())


def listen():
    return socket.create_server(("127.0.0.1", callback))


listener = None if faults & {"late", "deaf"} else listen()
send("JOIN")
if "deaf" in faults:
    time.sleep(60)
if not listener:
    time.sleep(0.8)
    listener = listen()
period = 1.3 if "clock" in faults else 0.1 if "hasty" in faults else None
if period:
    threading.Thread(target=act_by_clock, args=[period], daemon=True).start()

while True:
    connection, _ = listener.accept()
    with connection:
        data = connection.recv(4096) if "one-read" in faults else connection.makefile("rb").read()
    kind, *fields = data.decode()[:-1].split(":")
    if kind == "GAME_FINISHED":
        break
    if kind == "I":
        game.name = "P0" if "first-seat" in faults else fields[0]
        game.hear("I", fields)
        if "needs-bricks" in faults:
            cell(fields[1].split(";")[0])
    elif kind == "C" and "forever" in faults:
        game.hear("C", [fields[0], "9999999"])
    elif kind in ("C", "G"):
        game.hear(kind, fields)
    elif kind.startswith("OBSTACLE") and "obstacle" in faults:
        raise ValueError(kind)
    if kind != "G":
        continue
    if "five" in faults:
        entries(fields[5])
    if "ten" in faults and game.size > 10:
        raise IndexError("off the map")
    if not period and (game.name in game.tanks or "immortal" in faults):
        send(choose())
