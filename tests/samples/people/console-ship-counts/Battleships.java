import java.io.*;
import java.net.*;
import java.util.*;

public class Battleships {
    static Scanner sc = new Scanner(System.in);
    static String[] names = {"Tug", "Submarine", "Cruiser", "Destroyer", "Aircraft Carrier"};
    static int[] sizes = {2, 3, 4, 4, 5};
    static char[][] mine = new char[10][10];
    static char[][] theirs = new char[10][10];
    static ArrayList<int[]> ships = new ArrayList<>(); // code, minX, maxX, minY, maxY, lives
    static DataInputStream in;
    static OutputStream out;

    public static void main(String[] args) throws IOException {
        for (int i = 0; i < 10; i++) {
            Arrays.fill(mine[i], '~');
            Arrays.fill(theirs[i], '~');
        }
        System.out.println("*** BATTLESHIPS ***\n1. Host a game\n2. Join a game\n3. Quit");
        int choice = number("Enter choice: ", 1, 3);
        if (choice == 3) return;
        Socket s;
        if (choice == 1) {
            ServerSocket ss = new ServerSocket(3333);
            System.out.println("Waiting for the other player...");
            s = ss.accept();
            ss.close();
        } else {
            System.out.print("IP address of host: ");
            s = new Socket(sc.nextLine().trim(), 3333);
        }
        System.out.println("Connected!");
        in = new DataInputStream(s.getInputStream());
        out = s.getOutputStream();

        int[] count = new int[5];
        count[0] = number("How many Tugs do you want (1-2)? ", 1, 2);
        for (int i = 1; i < 5; i++) count[i] = number("How many " + names[i] + "s do you want (0-1)? ", 0, 1);
        for (int i = 0; i < 5; i++)
            for (int j = 0; j < count[i]; j++) place(i);

        boolean myTurn;
        if (choice == 1) {
            myTurn = Math.random() < 0.5;
            send(7, myTurn ? 9 : 8);
        } else {
            myTurn = receive()[1] == 8;
        }
        boolean over = false;
        while (!over) {
            over = myTurn ? attack() : defend();
            myTurn = !myTurn;
        }
        s.close();
    }

    static int number(String q, int lo, int hi) {
        while (true) {
            System.out.print(q);
            try {
                int n = Integer.parseInt(sc.nextLine().trim());
                if (n >= lo && n <= hi) return n;
            } catch (NumberFormatException e) {
            }
            System.out.println("Please enter a number between " + lo + " and " + hi);
        }
    }

    static int[] square(String q) {
        while (true) {
            System.out.print(q);
            String t = sc.nextLine().trim().toUpperCase();
            if (t.matches("[A-J](10|[1-9])")) return new int[] {t.charAt(0) - 'A', Integer.parseInt(t.substring(1)) - 1};
            System.out.println("That isn't a square. Type a letter then a number, like C5");
        }
    }

    static void place(int type) {
        show();
        while (true) {
            int[] p = square("Where should your " + names[type] + " (" + sizes[type] + " long) start? ");
            System.out.print("Horizontal or vertical (H/V)? ");
            boolean v = sc.nextLine().trim().equalsIgnoreCase("v");
            int x2 = p[0] + (v ? 0 : sizes[type] - 1), y2 = p[1] + (v ? sizes[type] - 1 : 0);
            boolean ok = x2 < 10 && y2 < 10;
            for (int x = p[0]; ok && x <= x2; x++)
                for (int y = p[1]; y <= y2; y++) if (mine[x][y] != '~') ok = false;
            if (ok) {
                for (int x = p[0]; x <= x2; x++)
                    for (int y = p[1]; y <= y2; y++) mine[x][y] = 'S';
                ships.add(new int[] {16 + type, p[0], x2, p[1], y2, sizes[type]});
                return;
            }
            System.out.println("It doesn't fit there, try again.");
        }
    }

    static boolean attack() throws IOException {
        show();
        int[] p = square("Your shot: ");
        send(10, p[0], p[1]);
        int[] r = receive();
        if (r[0] == 11) {
            System.out.println("You already tried there!");
            return false;
        }
        theirs[p[0]][p[1]] = r[0] == 12 ? 'o' : 'X';
        if (r[0] == 12) System.out.println("Miss.");
        else if (r[0] == 13) System.out.println("Hit!");
        else System.out.println("You sunk their " + names[r[3] - 16] + "!");
        if (r[0] == 15) System.out.println("YOU WIN!!!");
        return r[0] == 15;
    }

    static boolean defend() throws IOException {
        System.out.println("Waiting for their shot...");
        int[] m = receive();
        int x = m[1], y = m[2];
        System.out.println("They fired at " + (char) ('A' + x) + (y + 1));
        if (mine[x][y] == 'o' || mine[x][y] == 'X') {
            send(11, x, y);
            return false;
        }
        for (int[] b : ships) {
            if (x >= b[1] && x <= b[2] && y >= b[3] && y <= b[4]) {
                mine[x][y] = 'X';
                if (--b[5] > 0) {
                    send(13, x, y);
                    return false;
                }
                ships.remove(b);
                send(ships.isEmpty() ? 15 : 14, x, y, b[0], b[1], b[2], b[3], b[4]);
                System.out.println("They sunk your " + names[b[0] - 16]);
                if (ships.isEmpty()) System.out.println("You lose :(");
                return ships.isEmpty();
            }
        }
        mine[x][y] = 'o';
        send(12, x, y);
        return false;
    }

    static void show() {
        System.out.println("\n   YOUR SHIPS               ENEMY\n   A B C D E F G H I J      A B C D E F G H I J");
        for (int y = 0; y < 10; y++) {
            System.out.printf("%2d ", y + 1);
            for (int x = 0; x < 10; x++) System.out.print(mine[x][y] + " ");
            System.out.printf("  %2d ", y + 1);
            for (int x = 0; x < 10; x++) System.out.print(theirs[x][y] + " ");
            System.out.println();
        }
    }

    static void send(int... body) throws IOException {
        out.write(5);
        out.write(body.length);
        for (int b : body) out.write(b);
        out.write(6);
        out.flush();
    }

    static int[] receive() throws IOException {
        in.readByte();
        int[] body = new int[in.readByte()];
        for (int i = 0; i < body.length; i++) body[i] = in.readByte();
        in.readByte();
        return body;
    }
}
