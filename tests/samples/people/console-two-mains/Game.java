import java.io.*;
import java.net.Socket;
import java.util.*;

public class Game {
    private final String[] shipNames = {"Tug", "Tug", "Submarine", "Cruiser", "Destroyer", "Aircraft Carrier"};
    private final int[] shipLengths = {2, 2, 3, 4, 4, 5};
    private final int[] shipCodes = {16, 16, 17, 18, 19, 20};
    private final int[][] ocean = new int[10][10];
    private final String[][] damage = new String[10][10];
    private final String[][] tracking = new String[10][10];
    private int squaresLeft;
    private final DataInputStream fromOpponent;
    private final OutputStream toOpponent;

    public Game(Socket socket) throws IOException {
        fromOpponent = new DataInputStream(socket.getInputStream());
        toOpponent = socket.getOutputStream();
    }

    private String ask(String question) {
        System.out.println(question);
        return new Scanner(System.in).nextLine().trim().toUpperCase();
    }

    private int askIndex(String question, String allowed) {
        while (true) {
            int i = Arrays.asList(allowed.split(" ")).indexOf(ask(question));
            if (i >= 0) return i;
            System.out.println("Sorry Captain, I did not understand that.");
        }
    }

    private int askColumn() { return askIndex("Enter the column letter (A-J):", "A B C D E F G H I J"); }

    private int askRow() { return askIndex("Enter the row number (1-10):", "1 2 3 4 5 6 7 8 9 10"); }

    public void play(boolean isServer) throws Exception {
        ask("Sink the enemy fleet before they sink yours.\nPress ENTER to continue...");
        for (int i = 0; i < 6; i++) {
            if (i == 0 || askIndex("Would you like to deploy a " + shipNames[i] + "? [Y/N]", "Y N") == 0) {
                while (!deploy(i)) System.out.println("That ship would be off the map or overlapping.");
            }
        }
        boolean ourTurn = new Random().nextInt(2) == 0;
        if (isServer) sendMessage(new int[] {7, ourTurn ? 9 : 8});
        else ourTurn = readMessage()[1] == 8;
        while (squaresLeft > 0) {
            if (ourTurn) {
                display(false);
                System.out.println("Where shall we fire, Captain?");
                int x = askColumn(), y = askRow();
                if (tracking[x][y] != null) {
                    System.out.println("We have already fired there. Choose again.");
                    continue;
                }
                System.out.println("Firing...");
                Thread.sleep(300);
                sendMessage(new int[] {10, x, y});
                int reply = readMessage()[0];
                tracking[x][y] = reply == 12 ? "O" : "X";
                System.out.println(reply == 12 ? "We missed." : reply == 13 ? "A direct hit!" : "We sank a ship!");
                if (reply == 15) {
                    System.out.println("Congratulations Captain, you have won!");
                    return;
                }
            } else {
                System.out.println("The enemy is taking aim...");
                byte[] m = readMessage();
                sendMessage(takeFire(m[1], m[2]));
                display(true);
                if (squaresLeft > 0) ask("Press ENTER to take your turn...");
            }
            ourTurn = !ourTurn;
        }
        System.out.println("Our fleet has been destroyed. Game over.");
    }

    private boolean deploy(int ship) {
        display(true);
        System.out.println("Deploying the " + shipNames[ship] + " (length " + shipLengths[ship] + ").");
        int x = askColumn(), y = askRow();
        int d = askIndex("Which way should it face? (N, E, S, W)", "N E S W");
        int dx = new int[] {0, 1, 0, -1}[d], dy = new int[] {-1, 0, 1, 0}[d];
        try {
            for (int i = 0; i < shipLengths[ship]; i++) if (ocean[x + dx * i][y + dy * i] != 0) return false;
        } catch (ArrayIndexOutOfBoundsException e) {
            return false;
        }
        for (int i = 0; i < shipLengths[ship]; i++) ocean[x + dx * i][y + dy * i] = ship + 1;
        squaresLeft += shipLengths[ship];
        return true;
    }

    private int[] takeFire(int x, int y) {
        if (damage[x][y] != null) return new int[] {11, x, y};
        damage[x][y] = ocean[x][y] == 0 ? "O" : "X";
        if (ocean[x][y] == 0) return new int[] {12, x, y};
        squaresLeft--;
        int minX = 9, maxX = 0, minY = 9, maxY = 0;
        for (int i = 0; i < 10; i++) {
            for (int j = 0; j < 10; j++) {
                if (ocean[i][j] != ocean[x][y]) continue;
                if (damage[i][j] == null) return new int[] {13, x, y};
                minX = Math.min(minX, i);
                maxX = Math.max(maxX, i);
                minY = Math.min(minY, j);
                maxY = Math.max(maxY, j);
            }
        }
        return new int[] {squaresLeft == 0 ? 15 : 14, x, y, shipCodes[ocean[x][y] - 1], minX, maxX, minY, maxY};
    }

    private void display(boolean ours) {
        System.out.println((ours ? "--- Our waters ---" : "--- Enemy waters ---") + "\n\tA B C D E F G H I J");
        for (int y = 0; y < 10; y++) {
            System.out.print((y + 1) + "\t");
            for (int x = 0; x < 10; x++) {
                String mark = ours ? damage[x][y] : tracking[x][y];
                System.out.print((mark != null ? mark : ours && ocean[x][y] > 0 ? "@" : "_") + "|");
            }
            System.out.println();
        }
    }

    private void sendMessage(int[] body) throws IOException {
        toOpponent.write(new byte[] {5, (byte) body.length});
        for (int value : body) toOpponent.write(value);
        toOpponent.write(6);
    }

    private byte[] readMessage() throws IOException {
        byte[] header = new byte[2];
        fromOpponent.readFully(header);
        byte[] rest = new byte[header[1] + 1];
        fromOpponent.readFully(rest);
        return rest;
    }
}
