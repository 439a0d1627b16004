import java.io.*;
import java.net.*;
import java.util.*;

/** Command driven battleships. The network runs in its own thread. */
public class Shell implements Runnable {
    enum Kind {
        TUG(2, 2), SUBMARINE(3, 1), CRUISER(4, 1), DESTROYER(4, 1), CARRIER(5, 1);
        final int length, stock;
        Kind(int l, int s) { length = l; stock = s; }
    }

    record Boat(Kind kind, int x, int y, boolean across, Set<Integer> cells) {}

    List<Boat> fleet = new ArrayList<>();
    Set<Integer> incoming = new HashSet<>();
    Map<Integer, Character> outgoing = new HashMap<>();
    volatile boolean myGo, started;
    String host;
    Socket sock;

    public static void main(String[] a) {
        Shell sh = new Shell();
        System.out.println("Battleships v1.0 - type help for commands");
        Scanner kb = new Scanner(System.in);
        System.out.print("> ");
        while (kb.hasNextLine()) {
            try {
                sh.command(kb.nextLine().trim().toLowerCase().split("\\s+"));
            } catch (Exception e) {
                System.out.println("Bad command, see help");
            }
            System.out.print("> ");
        }
    }

    synchronized void command(String[] w) throws IOException {
        switch (w[0]) {
            case "help" -> System.out.println("""
                place <ship> <x> <y> <h|v>   ships: tug (x2) submarine cruiser destroyer carrier
                host                         be the server (place ships first)
                connect <address>            be the client (place ships first)
                fire <x> <y>                 x and y are 0-9
                show                         print the boards
                quit""");
            case "place" -> place(Kind.valueOf(w[1].toUpperCase()), Integer.parseInt(w[2]), Integer.parseInt(w[3]), w[4].equals("h"));
            case "host", "connect" -> {
                if (started) System.out.println("Already in a game");
                else if (fleet.stream().noneMatch(b -> b.kind == Kind.TUG)) System.out.println("You need to place at least one tug first");
                else {
                    host = w[0].equals("host") ? null : w[1];
                    started = true;
                    new Thread(this).start();
                }
            }
            case "fire" -> {
                int x = Integer.parseInt(w[1]), y = Integer.parseInt(w[2]);
                if (!myGo) System.out.println("Not your turn");
                else if (x < 0 || x > 9 || y < 0 || y > 9) System.out.println("Off the board");
                else {
                    myGo = false;
                    tx(10, x, y);
                }
            }
            case "show" -> {
                System.out.println("  0123456789   0123456789");
                for (int y = 0; y < 10; y++) {
                    StringBuilder l = new StringBuilder(), r = new StringBuilder();
                    for (int c = y * 10; c < y * 10 + 10; c++) {
                        l.append(incoming.contains(c) ? '*' : at(c) != null ? 'B' : '-');
                        r.append(outgoing.getOrDefault(c, '-'));
                    }
                    System.out.println(y + " " + l + " " + y + " " + r);
                }
            }
            case "quit" -> System.exit(0);
            default -> System.out.println("Unknown command, type help");
        }
    }

    Boat at(int cell) {
        for (Boat b : fleet) if (b.cells.contains(cell)) return b;
        return null;
    }

    void place(Kind k, int x, int y, boolean across) {
        if (started || fleet.stream().filter(b -> b.kind == k).count() == k.stock) {
            System.out.println("You can't place any more of those");
            return;
        }
        Set<Integer> cells = new HashSet<>();
        for (int i = 0; i < k.length; i++) {
            int cx = across ? x + i : x, cy = across ? y : y + i;
            if (cx < 0 || cy < 0 || cx > 9 || cy > 9 || at(cy * 10 + cx) != null) {
                System.out.println("No room there");
                return;
            }
            cells.add(cy * 10 + cx);
        }
        fleet.add(new Boat(k, x, y, across, cells));
        System.out.println("OK, " + k + " placed");
    }

    void tx(int... m) throws IOException {
        DataOutputStream o = new DataOutputStream(new BufferedOutputStream(sock.getOutputStream()));
        o.writeByte(5);
        o.writeByte(m.length);
        for (int v : m) o.writeByte(v);
        o.writeByte(6);
        o.flush();
    }

    void turn(boolean mine) {
        myGo = mine;
        System.out.print(mine ? "Your turn\n> " : "Opponent's turn\n");
    }

    public void run() {
        try {
            if (host == null) {
                ServerSocket ss = new ServerSocket(3333);
                System.out.println("[net] listening");
                sock = ss.accept();
                ss.close();
                boolean first = new Random().nextBoolean();
                tx(7, first ? 9 : 8);
                turn(first);
            } else sock = new Socket(host, 3333);
            DataInputStream in = new DataInputStream(sock.getInputStream());
            byte[] m;
            do {
                in.readByte();
                m = new byte[in.readByte() + 1];
                in.readFully(m);
            } while (handle(m));
            sock.close();
        } catch (IOException e) {
            System.out.println("[net] " + e);
        }
        System.exit(0);
    }

    synchronized boolean handle(byte[] m) throws IOException {
        if (m[0] == 7) {
            turn(m[1] == 8);
            return true;
        }
        int cell = m[2] * 10 + m[1];
        if (m[0] != 10) {
            outgoing.putIfAbsent(cell, m[0] == 12 ? 'm' : 'H');
            System.out.println(List.of("ALREADY SHOT", "MISS", "HIT", "SUNK", "VICTORY").get(m[0] - 11));
            return m[0] != 15;
        }
        System.out.println("Incoming at " + m[1] + " " + m[2]);
        Boat b = at(cell);
        if (!incoming.add(cell)) tx(11, m[1], m[2]);
        else if (b == null) tx(12, m[1], m[2]);
        else if (!incoming.containsAll(b.cells)) tx(13, m[1], m[2]);
        else {
            boolean dead = fleet.stream().allMatch(f -> incoming.containsAll(f.cells));
            int end = Collections.max(b.cells);
            tx(dead ? 15 : 14, m[1], m[2], 16 + b.kind.ordinal(), b.x, end % 10, b.y, end / 10);
            System.out.println(dead ? "DEFEAT" : "Lost our " + b.kind);
            if (dead) return false;
        }
        turn(true);
        return true;
    }
}
