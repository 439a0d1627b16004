"""An original-dialect client that crashes on a map with no bricks."""
import socket, sys

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
from tank_bot import Game, cell

port, callback = int(sys.argv[2]), int(sys.argv[3])
game = Game()


def send(command):
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(f"{command}#".encode())


listener = socket.create_server(("127.0.0.1", callback))
send("JOIN")
while True:
    connection, _ = listener.accept()
    with connection:
        data = connection.makefile("rb").read()
    kind, *fields = data.decode()[:-1].split(":")
    if kind == "GAME_FINISHED":
        break
    if kind == "I":
        game.name = fields[0]
        cell(fields[1].split(";")[0])
    if kind in ("I", "C", "G"):
        game.hear(kind, fields)
    if kind == "G" and game.name in game.tanks:
        send(game.choose())
