package battleship;

import java.io.IOException;
import java.net.*;
import java.util.*;

public class Main {
    private final Scanner input = new Scanner(System.in);
    private final Ship[][] grid = new Ship[10][10];
    private final boolean[][] bombed = new boolean[10][10];
    private final int[][] radar = new int[10][10];
    private int alive;

    public static void main(String[] args) throws IOException { new Main().run(); }

    void run() throws IOException {
        System.out.print("Are you server or client? (s/c) ");
        boolean server = input.next().toLowerCase().startsWith("s");
        put(new Ship("Tug", 16, 2));
        Ship[] more = {new Ship("second Tug", 16, 2), new Ship("Submarine", 17, 3), new Ship("Cruiser", 18, 4),
            new Ship("Destroyer", 19, 4), new Ship("Carrier", 20, 5)};
        for (Ship s : more) {
            System.out.print("Add a " + s.name + "? (y/n) ");
            if (input.next().equalsIgnoreCase("y")) put(s);
        }
        Socket socket;
        if (server) {
            try (ServerSocket listener = new ServerSocket(3333)) {
                System.out.println("Listening on 3333");
                socket = listener.accept();
            }
        } else {
            System.out.print("Server name: ");
            socket = new Socket(input.next(), 3333);
        }
        Link link = new Link(socket);
        boolean attacking = new Random().nextBoolean();
        if (server) link.write(Link.PLAYER, attacking ? Link.SERVER : Link.CLIENT);
        else attacking = link.read()[1] == Link.CLIENT;

        for (;; attacking = !attacking) {
            if (attacking) {
                print(false);
                System.out.println("Your turn to attack");
                int row = coordinate("Row: "), col = coordinate("Column: ");
                link.write(Link.FIRE, col, row);
                int result = link.read()[0];
                if (result != Link.PREVIOUS) radar[row][col] = result;
                System.out.println("Result: " + new String[] {"repeat", "miss", "hit", "ship sunk", "fleet destroyed, you won"}[result - 11]);
                if (result == Link.DESTROYED) break;
            } else {
                byte[] shot = link.read();
                int x = shot[1], y = shot[2];
                System.out.println("Enemy attacks row " + y + " column " + x);
                Ship s = grid[y][x];
                if (bombed[y][x]) link.write(Link.PREVIOUS, x, y);
                else if (s == null) link.write(Link.MISS, x, y);
                else {
                    s.hits++;
                    if (s.isSunk()) link.write(--alive == 0 ? Link.DESTROYED : Link.SUNK, x, y, s.code, s.x1, s.y1, s.x2, s.y2);
                    else link.write(Link.HIT, x, y);
                }
                bombed[y][x] = true;
                print(true);
                if (alive == 0) {
                    System.out.println("You lost.");
                    break;
                }
            }
        }
        socket.close();
    }

    int coordinate(String prompt) {
        System.out.print(prompt);
        int n = input.nextInt();
        while (n < 0 || n > 9) {
            System.out.print("Must be 0-9. " + prompt);
            n = input.nextInt();
        }
        return n;
    }

    void put(Ship s) {
        print(true);
        System.out.println("Placing " + s.name + ", size " + s.size);
        int r1 = coordinate("Start row: "), c1 = coordinate("Start column: ");
        int r2 = coordinate("End row: "), c2 = coordinate("End column: ");
        s.x1 = Math.min(c1, c2); s.x2 = Math.max(c1, c2);
        s.y1 = Math.min(r1, r2); s.y2 = Math.max(r1, r2);
        boolean valid = (r1 == r2 || c1 == c2) && s.x2 - s.x1 + s.y2 - s.y1 + 1 == s.size;
        for (int r = s.y1; r <= s.y2; r++)
            for (int c = s.x1; c <= s.x2; c++) valid &= grid[r][c] == null;
        if (!valid) {
            System.out.println("Invalid position!");
            put(s);
            return;
        }
        for (int r = s.y1; r <= s.y2; r++)
            for (int c = s.x1; c <= s.x2; c++) grid[r][c] = s;
        alive++;
    }

    void print(boolean own) {
        System.out.println((own ? "My board" : "Radar") + "\n  0 1 2 3 4 5 6 7 8 9");
        for (int r = 0; r < 10; r++) {
            String line = "" + r;
            for (int c = 0; c < 10; c++) {
                if (own) line += grid[r][c] == null ? (bombed[r][c] ? " M" : " .") : (bombed[r][c] ? " H" : " #");
                else line += radar[r][c] == 0 ? " ." : radar[r][c] == Link.MISS ? " M" : " H";
            }
            System.out.println(line);
        }
    }
}
