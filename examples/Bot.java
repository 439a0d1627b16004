import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/**
 * A starter Battleships bot, for Java 11 or later. docs/protocol.md has the rules and the bytes.
 *
 * <pre>
 * java Bot.java HOST PORT      join a game
 * java Bot.java --serve PORT   host one
 * </pre>
 *
 * Add --fair to ask for fair play. A bot that joins also agrees to it when it is asked.
 */
public class Bot {
  static final int START = 5, END = 6, PLAYER = 7, CLIENT = 8, SERVER = 9;
  static final int FIRE = 10, PREVIOUS_COORD = 11, MISS = 12, HIT = 13, SUNK = 14;
  static final int DESTROYED_FLEET = 15, REVEAL = 21, COMMIT = 22, SALT = 23;
  /** Each ship's code and length. */
  static final int[][] DOCKYARD = {{20, 5}, {19, 4}, {18, 4}, {17, 3}, {16, 2}, {16, 2}};

  static final class Cell {
    final int x, y;

    Cell(int x, int y) {
      this.x = x;
      this.y = y;
    }

    @Override
    public boolean equals(Object other) {
      if (!(other instanceof Cell)) return false;
      return x == ((Cell) other).x && y == ((Cell) other).y;
    }

    @Override
    public int hashCode() {
      return 31 * x + y;
    }
  }

  static final class Ship {
    final int code;
    final List<Cell> cells;

    Ship(int code, List<Cell> cells) {
      this.code = code;
      this.cells = cells;
    }
  }

  final Random random = new Random();
  final List<Ship> ships = new ArrayList<>();
  final Set<Cell> shotAtUs = new HashSet<>();
  final List<Cell> untried = new ArrayList<>();
  final Set<Cell> hits = new HashSet<>(), misses = new HashSet<>();
  final Socket socket;
  final DataInputStream in;
  /** These stay null unless there is fair play. */
  byte[] salt, ourPromise;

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
      if (ships.stream().allMatch(other -> Collections.disjoint(other.cells, cells))) {
        ships.add(new Ship(code, cells));
        return;
      }
    }
  }

  int[] answer(int x, int y) {
    Cell cell = new Cell(x, y);
    if (!shotAtUs.add(cell)) return new int[] {PREVIOUS_COORD, x, y};
    for (Ship ship : ships) {
      if (!ship.cells.contains(cell)) continue;
      if (!shotAtUs.containsAll(ship.cells)) return new int[] {HIT, x, y};
      boolean isLast = ships.stream().allMatch(other -> shotAtUs.containsAll(other.cells));
      Cell min = ship.cells.get(0), max = ship.cells.get(ship.cells.size() - 1);
      int type = isLast ? DESTROYED_FLEET : SUNK;
      return new int[] {type, x, y, ship.code, min.x, max.x, min.y, max.y};
    }
    return new int[] {MISS, x, y};
  }

  int defend() throws IOException {
    byte[] shot = receive();
    int[] answer = answer(shot[1], shot[2]);
    send(answer);
    return answer[0];
  }

  int fire(Cell shot) throws IOException {
    send(FIRE, shot.x, shot.y);
    int result = receive()[0];
    if (result != PREVIOUS_COORD) (result == MISS ? misses : hits).add(shot);
    return result;
  }

  /** Fires at random, and next to a hit first. This is the part to improve. */
  int attack() throws IOException {
    Cell shot = untried.remove(untried.size() - 1);
    int result = fire(shot);
    if (result == HIT) {
      untried.sort(
          Comparator.comparing(c -> Math.abs(c.x - shot.x) + Math.abs(c.y - shot.y) == 1));
    }
    return result;
  }

  void play(int role) throws Exception {
    byte[] promise = new byte[32]; // In fair play, the digest of the opponent's fleet.
    int starter;
    if (role == SERVER) {
      for (int n = 0; salt != null && n < 8; n++) shiftIn(promise, receive());
      starter = random.nextBoolean() ? CLIENT : SERVER;
      send(PLAYER, starter);
    } else {
      byte[] message = receive();
      while (message[0] == COMMIT) {
        if (salt == null) commit(role);
        shiftIn(promise, message);
        message = receive();
      }
      starter = message[1];
    }
    boolean ourTurn = starter == role;
    while ((ourTurn ? attack() : defend()) != DESTROYED_FLEET) ourTurn = !ourTurn;
    if (salt != null) {
      for (byte[] ship : fleetBytes()) send(REVEAL, ship[0], ship[1], ship[2], ship[3], ship[4]);
      sendInFours(SALT, salt);
      checkOpponent(promise);
    }
    System.out.println(ourTurn ? "I won." : "I lost.");
  }

  // Fair play: send a digest of the fleet before the game, and show the fleet after it.

  List<byte[]> fleetBytes() {
    List<byte[]> fleet = new ArrayList<>();
    for (Ship ship : ships) {
      Cell min = ship.cells.get(0), max = ship.cells.get(ship.cells.size() - 1);
      fleet.add(new byte[] {
        (byte) ship.code, (byte) min.x, (byte) max.x, (byte) min.y, (byte) max.y
      });
    }
    return fleet;
  }

  static byte[] digest(byte[] salt, int role, List<byte[]> fleet) throws Exception {
    MessageDigest sha = MessageDigest.getInstance("SHA-256");
    sha.update(salt);
    sha.update((byte) role);
    for (byte[] ship : fleet) sha.update(ship);
    return sha.digest();
  }

  void sendInFours(int type, byte[] data) throws IOException {
    for (int n = 0; n < data.length; n += 4) {
      send(type, data[n], data[n + 1], data[n + 2], data[n + 3]);
    }
  }

  /** Moves the data left, to make room at its end for a message's four bytes. */
  static void shiftIn(byte[] data, byte[] message) {
    System.arraycopy(data, 4, data, 0, data.length - 4);
    System.arraycopy(message, 1, data, data.length - 4, 4);
  }

  void commit(int role) throws Exception {
    salt = new byte[16];
    new SecureRandom().nextBytes(salt);
    ourPromise = digest(salt, role, fleetBytes());
    sendInFours(COMMIT, ourPromise);
  }

  void checkOpponent(byte[] promise) throws Exception {
    List<byte[]> fleet = new ArrayList<>();
    ByteBuffer theirSalt = ByteBuffer.allocate(16);
    while (theirSalt.hasRemaining()) {
      byte[] message = receive();
      if (message[0] == REVEAL) fleet.add(Arrays.copyOfRange(message, 1, 6));
      else theirSalt.put(message, 1, 4);
    }
    // Through a referee it may have our role, but it may not just copy our digest.
    boolean matches = Arrays.equals(promise, digest(theirSalt.array(), CLIENT, fleet))
        || Arrays.equals(promise, digest(theirSalt.array(), SERVER, fleet));
    if (!matches || Arrays.equals(promise, ourPromise)) {
      throw new IOException("The opponent's fleet is not the one that it promised.");
    }
    Set<Cell> cells = new HashSet<>();
    for (byte[] ship : fleet) {
      for (int x = ship[1]; x <= ship[2]; x++) {
        for (int y = ship[3]; y <= ship[4]; y++) cells.add(new Cell(x, y));
      }
    }
    if (!cells.containsAll(hits) || !Collections.disjoint(cells, misses)) {
      throw new IOException("The opponent lied about a shot.");
    }
  }

  static Socket accept(int port) throws IOException {
    try (ServerSocket listener = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return listener.accept();
    }
  }

  public static void main(String[] args) throws Exception {
    List<String> words = new ArrayList<>(List.of(args));
    boolean fair = words.remove("--fair");
    String host = words.size() > 0 ? words.get(0) : "localhost";
    int port = words.size() > 1 ? Integer.parseInt(words.get(1)) : 3333;
    boolean serves = host.equals("--serve");
    try (Socket socket = serves ? accept(port) : new Socket(host, port)) {
      int role = serves ? SERVER : CLIENT;
      Bot bot = new Bot(socket);
      if (fair) bot.commit(role);
      bot.play(role);
    }
  }
}
