import random
import socket

PORT = 3333
dockyard = [("Tug", 16, 2), ("Submarine", 17, 3), ("Cruiser", 18, 4), ("Destroyer", 19, 4), ("Aircraft carrier", 20, 5)]
board = [["."] * 10 for _ in range(10)]
guesses = [["."] * 10 for _ in range(10)]
fleet = []


def draw(title, b):
    print(title)
    print("   " + " ".join(str(i) for i in range(1, 11)))
    for i, row in enumerate(b):
        print(str(i + 1).rjust(2), " ".join(row))


def get_cell(text):
    while True:
        try:
            x, y = [int(p) - 1 for p in input(text).split(",")]
            if 0 <= x < 10 and 0 <= y < 10:
                return x, y
            print("Numbers go from 1 to 10")
        except ValueError:
            print("Type it as x,y")


def place(name, code, size):
    while True:
        draw("Your sea", board)
        cells = sorted(get_cell(f"{name} square {i + 1} of {size} (x,y): ") for i in range(size))
        x, y = cells[0]
        straight = cells in ([(x + i, y) for i in range(size)], [(x, y + i) for i in range(size)])
        if straight and all(board[b][a] == "." for a, b in cells):
            break
        print("Squares have to be free and in a line. Start that ship again")
    for a, b in cells:
        board[b][a] = "S"
    fleet.append((code, cells))


def send(*body):
    conn.sendall(bytes([5, len(body), *body, 6]))


def recv():
    head = stream.read(2)
    return stream.read(head[1] + 1)[:-1]


def get_shot_at(x, y):
    if board[y][x] == "X":
        return 11, x, y
    if board[y][x] != "S":
        board[y][x] = "O"
        return 12, x, y
    board[y][x] = "X"
    code, cells = next(s for s in fleet if (x, y) in s[1])
    if any(board[b][a] == "S" for a, b in cells):
        return 13, x, y
    kind = 14 if any("S" in row for row in board) else 15
    return kind, x, y, code, cells[0][0], cells[-1][0], cells[0][1], cells[-1][1]


print("Welcome to Battleships!")
hosting = input("Do you want to host the game? (yes/no) ").lower().startswith("y")
if hosting:
    with socket.create_server(("", PORT)) as listener:
        print("Waiting for someone to join")
        conn, _ = listener.accept()
else:
    conn = socket.create_connection((input("Host IP (blank for localhost): ") or "localhost", PORT))
stream = conn.makefile("rb")

print("Everyone starts with a Tug")
place(*dockyard[0])
while dockyard:
    for n, ship in enumerate(dockyard, 1):
        print(f"  {n}) {ship[0]} - {ship[2]} squares")
    print("  0) Finished")
    pick = input("Pick another ship: ").strip()
    if pick == "0":
        break
    if pick.isdigit() and 1 <= int(pick) <= len(dockyard):
        place(*dockyard.pop(int(pick) - 1))

if hosting:
    my_go = random.choice([True, False])
    send(7, 9 if my_go else 8)
else:
    my_go = recv()[1] == 8

words = {11: "already shot there", 12: "splash, a miss", 13: "BOOM, a hit", 14: "ship sunk", 15: "last ship sunk"}
while True:
    if my_go:
        draw("Your sea", board)
        draw("Their sea", guesses)
        x, y = get_cell("Take aim (x,y): ")
        send(10, x, y)
        answer = recv()
        if answer[0] != 11:
            guesses[y][x] = "O" if answer[0] == 12 else "X"
    else:
        _, x, y = recv()
        answer = get_shot_at(x, y)
        send(*answer)
    print("You" if my_go else "They", f"shot {x + 1},{y + 1}:", words[answer[0]])
    if answer[0] == 15:
        break
    my_go = not my_go

stream.close()
conn.close()
print("You won!" if my_go else "You lost!")
input("Press enter to exit")
