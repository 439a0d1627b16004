"""The Python starter, with the fault that its second argument names."""
import socket, sys, threading, time, traceback

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
import tank_bot

fault, port = sys.argv[2], int(sys.argv[3])
connection = socket.create_connection(("127.0.0.1", port))
connection.sendall(b"JOIN#")
game = tank_bot.Game()


def in_background(work):
    threading.Thread(target=work, daemon=True).start()


def chatter():
    while True:
        print("tick\n" * 1000)
        time.sleep(0.02)


def read():
    for message in tank_bot.messages(connection):
        kind, *fields = message.split(":")
        if fault == "dead-reader" or (fault == "caught-then-fatal" and kind in ("DEAD", "PLAYERS_FULL")):
            tank_bot.cell("no,cell")
        if kind in ("GAME_FINISHED", "PLAYERS_FULL"):
            return
        if fault == "chatty-side-thread" and kind == "S":
            in_background(chatter)
        game.hear(kind, fields)
        if kind == "G" and game.name in game.tanks:
            connection.sendall(f"{game.choose()}#".encode())


if fault == "caught-then-fatal":
    try:
        tank_bot.cell("no,cell")
    except ValueError:
        traceback.print_exc()
if fault == "chatty-side-thread":
    threading.Timer(0.4, lambda: 1 / 0).start()
    threading.Timer(0.9, lambda: [][0]).start()
if fault == "dead-reader":
    in_background(read)
    while True:
        time.sleep(1)
        connection.sendall(b"SHOOT#")
read()
