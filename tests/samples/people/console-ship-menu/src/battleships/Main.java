package battleships;

import battleships.model.Board;
import battleships.net.Connection;
import java.io.IOException;
import java.util.*;

public class Main {
    private static final Scanner INPUT = new Scanner(System.in);

    private static String ask(String q) {
        System.out.print(q);
        return INPUT.nextLine().trim();
    }

    private static int[] square(String q) {
        while (true) {
            String s = ask(q).toUpperCase();
            if (s.matches("[A-J](10|[1-9])")) return new int[] {Integer.parseInt(s.substring(1)) - 1, s.charAt(0) - 'A'};
            System.out.println("Invalid square. Use a letter A-J then a number 1-10.");
        }
    }

    private static void show(Board b, int[][] radar) {
        System.out.println("\n   1 2 3 4 5 6 7 8 9 10      1 2 3 4 5 6 7 8 9 10");
        for (int y = 0; y < 10; y++) {
            System.out.print((char) ('A' + y) + " ");
            for (int x = 0; x < 10; x++) System.out.print(b.hasShip(x, y) ? (b.shot[x][y] ? " X" : " #") : b.shot[x][y] ? " o" : " .");
            System.out.print("    " + (char) ('A' + y) + " ");
            for (int x = 0; x < 10; x++) System.out.print(radar[x][y] == 0 ? " ." : radar[x][y] == 12 ? " o" : " X");
            System.out.println();
        }
    }

    private static Board buildFleet() {
        Board b = new Board();
        while (true) {
            System.out.println("--- Dockyard ---");
            for (int t = 0; t < 5; t++)
                System.out.printf("%d) %s, length %d [%d left]%n", t + 1, Board.NAMES[t], Board.LENGTHS[t], (t == 0 ? 2 : 1) - b.count(t));
            System.out.println("6) Finished");
            String c = ask("Select a ship: ");
            if (!c.matches("[1-6]")) { System.out.println("Not an option."); continue; }
            int t = Integer.parseInt(c) - 1;
            if (t == 5) {
                if (b.count(0) > 0) return b;
                System.out.println("Your fleet needs at least one Tug.");
            } else if (b.count(t) == (t == 0 ? 2 : 1)) System.out.println("None of those left.");
            else {
                int[] p = square("Position of the bow (e.g. A1): ");
                boolean h = !ask("Horizontal or vertical? (H/V): ").equalsIgnoreCase("v");
                if (b.add(t, p[0], p[1], h)) show(b, new int[10][10]);
                else System.out.println("That does not fit.");
            }
        }
    }

    private static void play(Connection c, boolean host, String name) throws IOException {
        Board b = buildFleet();
        int[][] radar = new int[10][10];
        boolean turn = new Random().nextBoolean();
        if (host) c.send(7, turn ? 9 : 8);
        else turn = c.receive()[1] == 8;
        String[] words = {"Already tried.", "Miss.", "Hit!", "Ship sunk!", "Fleet destroyed!"};
        for (;; turn = !turn) {
            int[] r;
            if (turn) {
                show(b, radar);
                int[] p = square("Captain " + name + ", choose your target: ");
                c.send(10, p[0], p[1]);
                r = c.receive();
                if (r[0] != 11) radar[p[0]][p[1]] = r[0];
            } else {
                System.out.println("Opponent is aiming...");
                int[] f = c.receive();
                r = b.fireAt(f[1], f[2]);
                c.send(r);
            }
            System.out.println((turn ? "You" : "Opponent") + " fired at " + (char) ('A' + r[2]) + (r[1] + 1) + ". " + words[r[0] - 11]);
            if (r[0] == 15) { System.out.println(turn ? "Victory!" : "Defeat."); return; }
        }
    }

    public static void main(String[] args) {
        String name = ask("What is your name? ");
        do {
            String role;
            do role = ask("Would you like to (H)ost or (J)oin a game? ").toLowerCase();
            while (!role.startsWith("h") && !role.startsWith("j"));
            String address = role.startsWith("h") ? null : ask("Host name: ");
            System.out.println("Waiting for connection...");
            try {
                Connection c = new Connection(address);
                try { play(c, address == null, name); } finally { c.close(); }
            } catch (IOException e) {
                System.out.println("Network problem: " + e);
            }
        } while (ask("Play again? (y/n) ").equalsIgnoreCase("y"));
    }
}
