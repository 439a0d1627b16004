"""A Battleships player with one tug, which fires in order. It needs its command.txt."""
import socket
import sys


def play(connection, is_server=False):
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    stream = connection.makefile("rb")
    send = lambda *body: connection.sendall(bytes([5, len(body), *body, 6]))
    receive = lambda: stream.read(stream.read(2)[1] + 1)[:-1]
    if is_server:
        send(7, 8)
    our_turn = not is_server and receive()[1] == 8
    shots, seen, afloat = 0, set(), {(0, 0), (1, 0)}
    while True:
        if our_turn:
            send(10, shots % 10, shots // 10)
            shots += 1
            if receive()[0] == 15:
                return
        else:
            _, x, y = receive()
            if afloat == {(x, y)}:
                return send(15, x, y, 16, 0, 1, 0, 0)
            send(11 if (x, y) in seen else 13 if (x, y) in afloat else 12, x, y)
            seen.add((x, y))
            afloat.discard((x, y))
        our_turn = not our_turn


if __name__ == "__main__":
    assert sys.argv[1] == "two words"
    play(socket.create_connection((sys.argv[3], int(sys.argv[2]))))
