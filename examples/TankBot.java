import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/**
 * A Battle Tank client to start from, for Java 11 or later. It drives to the nearest pile of coins.
 *
 * <pre>
 * battleships tank check TankBot.java
 * battleships tank play TankBot.java --watch
 * </pre>
 *
 * It speaks the documented dialect of docs/tank-protocol.md. Your ideas go in choose().
 */
public class TankBot {
  static final String[] COMMANDS = {"UP", "RIGHT", "DOWN", "LEFT"};
  static final int[] EAST = {0, 1, 0, -1};
  static final int[] SOUTH = {-1, 0, 1, 0};
  static final List<String> JOIN_REFUSALS =
      Arrays.asList("PLAYERS_FULL", "ALREADY_ADDED", "GAME_ALREADY_STARTED");
  /** Time is counted in updates, not by the clock, so that it also works with --lockstep. */
  static final int UPDATE_MS = 1000;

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

  static final class Pose {
    final Cell cell;
    final int direction;

    Pose(Cell cell, int direction) {
      this.cell = cell;
      this.direction = direction;
    }

    @Override
    public boolean equals(Object other) {
      if (!(other instanceof Pose)) return false;
      return cell.equals(((Pose) other).cell) && direction == ((Pose) other).direction;
    }

    @Override
    public int hashCode() {
      return 31 * cell.hashCode() + direction;
    }
  }

  String name;
  /** It is never sent, so it grows to hold whatever is seen. */
  int size = 10;
  long now = 0;
  final Set<Cell> stonesAndWater = new HashSet<>();
  final Set<Cell> bricks = new HashSet<>();
  /** When each pile expires. */
  final Map<Cell, Long> piles = new HashMap<>();
  /** The living tanks, by name. */
  final Map<String, Pose> tanks = new HashMap<>();

  public static void main(String[] args) throws IOException {
    String host = args.length > 0 ? args[0] : "localhost";
    int port = args.length > 1 ? Integer.parseInt(args[1]) : 6000;
    try (Socket socket = new Socket(host, port)) {
      socket.setTcpNoDelay(true);
      new TankBot().play(socket);
    }
  }

  void play(Socket socket) throws IOException {
    InputStream in = new BufferedInputStream(socket.getInputStream());
    send(socket, "JOIN");
    for (String message = read(in); message != null; message = read(in)) {
      // The -1 keeps an empty last field, as when a map has no bricks.
      String[] fields = message.split(":", -1);
      String kind = fields[0];
      if (JOIN_REFUSALS.contains(kind)) System.out.println("Could not join: " + kind);
      if (JOIN_REFUSALS.contains(kind) || kind.endsWith("FINISHED")) return;
      hear(fields);
      // One command for each update is never too quick.
      if (kind.equals("G") && tanks.containsKey(name)) send(socket, choose());
    }
  }

  /** The next message without its #, or null once the server has closed. */
  static String read(InputStream in) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int next = in.read(); next != '#'; next = in.read()) {
      if (next < 0) return null;
      text.append((char) next);
    }
    return text.toString().trim();
  }

  static void send(Socket socket, String command) throws IOException {
    socket.getOutputStream().write((command + "#").getBytes(StandardCharsets.US_ASCII));
  }

  Cell see(String text) {
    String[] parts = text.split(",");
    Cell cell = new Cell(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
    size = Math.max(size, Math.max(cell.x, cell.y) + 1);
    return cell;
  }

  void hear(String[] fields) {
    int last = fields.length - 1;
    switch (fields[0]) {
      case "S":
        name = fields[1];
        break;
      case "I":
        for (String entry : (fields[last - 1] + ";" + fields[last]).split(";")) {
          if (!entry.isEmpty()) stonesAndWater.add(see(entry));
        }
        break;
      case "C":
        piles.put(see(fields[1]), now + Long.parseLong(fields[2]));
        break;
      case "G":
        hearUpdate(fields);
        break;
    }
  }

  void hearUpdate(String[] fields) {
    now += UPDATE_MS;
    bricks.clear();
    for (String entry : fields[fields.length - 1].split(";")) {
      if (!entry.isEmpty() && !entry.endsWith(",4")) bricks.add(see(entry));
    }
    tanks.clear();
    for (int n = 1; n < fields.length - 1; n++) {
      String[] parts = fields[n].split(";");
      Pose pose = new Pose(see(parts[1]), Integer.parseInt(parts[2]));
      if (Integer.parseInt(parts[4]) <= 0) continue;
      tanks.put(parts[0], pose);
      piles.remove(pose.cell);
    }
    piles.values().removeIf(end -> end <= now);
  }

  /** The first command of the shortest way to a pile. A turn takes as long as a step. */
  String choose() {
    Set<Cell> blocked = new HashSet<>(stonesAndWater);
    blocked.addAll(bricks);
    for (Pose tank : tanks.values()) blocked.add(tank.cell);
    Pose start = tanks.get(name);
    Map<Pose, String> firstCommands = new HashMap<>(Map.of(start, ""));
    Queue<Pose> queue = new ArrayDeque<>(List.of(start));
    while (!queue.isEmpty()) {
      Pose pose = queue.remove();
      if (piles.containsKey(pose.cell)) return firstCommands.get(pose);
      for (int direction = 0; direction < 4; direction++) {
        Cell cell = pose.cell;
        if (direction == pose.direction) {
          cell = new Cell(cell.x + EAST[direction], cell.y + SOUTH[direction]);
          boolean isOutside = Math.min(cell.x, cell.y) < 0 || Math.max(cell.x, cell.y) >= size;
          if (isOutside || blocked.contains(cell)) continue;
        }
        Pose next = new Pose(cell, direction);
        String first = pose == start ? COMMANDS[direction] : firstCommands.get(pose);
        if (firstCommands.putIfAbsent(next, first) == null) queue.add(next);
      }
    }
    return "SHOOT";
  }
}
