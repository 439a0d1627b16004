import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/**
 * A starter Battleships bot, for Java 17 or later. docs/protocol.md has the rules and the bytes.
 *
 * <pre>
 * java Bot.java HOST PORT      join a game
 * java Bot.java --serve PORT   host one
 * </pre>
 */
public class Bot {
  static final int START = 5, END = 6, PLAYER = 7, CLIENT = 8, SERVER = 9;
  static final int FIRE = 10, PREVIOUS_COORD = 11, MISS = 12, HIT = 13, SUNK = 14;
  static final int DESTROYED_FLEET = 15;
  /** Each ship's code and length. */
  static final int[][] DOCKYARD = {{20, 5}, {19, 4}, {18, 4}, {17, 3}, {16, 2}, {16, 2}};

  record Cell(int x, int y) {}

  record Ship(int code, List<Cell> cells) {}

  final Random random = new Random();
  final List<Ship> ships = new ArrayList<>();
  final Set<Cell> shotAtUs = new HashSet<>();
  final List<Cell> untried = new ArrayList<>();
  final Socket socket;
  final DataInputStream in;

  Bot(Socket socket) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    for (int n = 0; n < 100; n++) untried.add(new Cell(n % 10, n / 10));
    Collections.shuffle(untried);
    for (int[] kind : DOCKYARD) place(kind[0], kind[1]);
  }

  void send(int... body) throws IOException {
    byte[] frame = new byte[body.length + 3];
    frame[0] = START;
    frame[1] = (byte) body.length;
    for (int i = 0; i < body.length; i++) frame[i + 2] = (byte) body[i];
    frame[frame.length - 1] = END;
    socket.getOutputStream().write(frame);
  }

  /** 5 and 6 are coordinates too, so a frame is cut by its length. */
  byte[] receive() throws IOException {
    if (in.readByte() != START) throw new IOException("A frame must start with 5.");
    byte[] body = new byte[in.readUnsignedByte()];
    in.readFully(body);
    if (in.readByte() != END) throw new IOException("A frame must end with 6.");
    return body;
  }

  void place(int code, int length) {
    while (true) {
      int line = random.nextInt(10), start = random.nextInt(11 - length);
      boolean across = random.nextBoolean();
      List<Cell> cells = new ArrayList<>();
      for (int n = start; n < start + length; n++) {
        cells.add(across ? new Cell(n, line) : new Cell(line, n));
      }
      if (ships.stream().allMatch(other -> Collections.disjoint(other.cells(), cells))) {
        ships.add(new Ship(code, cells));
        return;
      }
    }
  }

  int[] answer(int x, int y) {
    Cell cell = new Cell(x, y);
    if (!shotAtUs.add(cell)) return new int[] {PREVIOUS_COORD, x, y};
    for (Ship ship : ships) {
      if (!ship.cells().contains(cell)) continue;
      if (!shotAtUs.containsAll(ship.cells())) return new int[] {HIT, x, y};
      boolean isLast = ships.stream().allMatch(other -> shotAtUs.containsAll(other.cells()));
      Cell min = ship.cells().get(0), max = ship.cells().get(ship.cells().size() - 1);
      int type = isLast ? DESTROYED_FLEET : SUNK;
      return new int[] {type, x, y, ship.code(), min.x(), max.x(), min.y(), max.y()};
    }
    return new int[] {MISS, x, y};
  }

  int defend() throws IOException {
    byte[] shot = receive();
    int[] answer = answer(shot[1], shot[2]);
    send(answer);
    return answer[0];
  }

  /** Fires at random, and next to a hit first. This is the part to improve. */
  int attack() throws IOException {
    Cell shot = untried.remove(untried.size() - 1);
    send(FIRE, shot.x(), shot.y());
    int result = receive()[0];
    if (result == HIT) {
      untried.sort(
          Comparator.comparing(c -> Math.abs(c.x() - shot.x()) + Math.abs(c.y() - shot.y()) == 1));
    }
    return result;
  }

  void play(int role) throws IOException {
    int starter = role == CLIENT ? receive()[1] : random.nextBoolean() ? CLIENT : SERVER;
    if (role == SERVER) send(PLAYER, starter);
    boolean ourTurn = starter == role;
    while ((ourTurn ? attack() : defend()) != DESTROYED_FLEET) ourTurn = !ourTurn;
    System.out.println(ourTurn ? "I won." : "I lost.");
  }

  static Socket accept(int port) throws IOException {
    try (ServerSocket listener = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return listener.accept();
    }
  }

  public static void main(String[] args) throws IOException {
    String host = args.length > 0 ? args[0] : "localhost";
    int port = args.length > 1 ? Integer.parseInt(args[1]) : 3333;
    boolean serves = host.equals("--serve");
    try (Socket socket = serves ? accept(port) : new Socket(host, port)) {
      new Bot(socket).play(serves ? SERVER : CLIENT);
    }
  }
}
