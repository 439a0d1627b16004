import java.util.Scanner;

public class Game {
    Comms comms;
    Ocean ocean = new Ocean();
    String[][] guesses = new String[10][10];

    Game(Comms c) {
        comms = c;
        System.out.println("Pick a fleet size: small, medium or large");
        String s = new Scanner(System.in).nextLine().trim();
        int[] types = s.equalsIgnoreCase("small") ? new int[] {0, 1} : s.equalsIgnoreCase("medium") ? new int[] {0, 0, 1, 2} : new int[] {0, 0, 1, 2, 3, 4};
        for (int t : types) ocean.addRandom(t);
        draw();
        System.out.println("Your ships have been deployed. Press ENTER to continue");
        new Scanner(System.in).nextLine();
    }

    void draw() {
        System.out.println("\t A  B  C  D  E  F  G  H  I  J \t A  B  C  D  E  F  G  H  I  J");
        for (int y = 0; y < 10; y++) {
            System.out.print((y + 1) + "\t");
            for (int x = 0; x < 10; x++) System.out.print(!ocean.hasShip(x, y) ? "[ ]" : ocean.shot[x][y] ? "[!]" : "[B]");
            System.out.print("\t");
            for (int x = 0; x < 10; x++) System.out.print(guesses[x][y] == null ? "[ ]" : guesses[x][y]);
            System.out.println();
        }
    }

    void run(boolean go) throws Exception {
        while (true) {
            if (go) {
                draw();
                System.out.println("Where do you want to shoot?");
                String s = new Scanner(System.in).nextLine().trim().toUpperCase();
                int x = s.charAt(0) - 65, y = Integer.parseInt(s.substring(1)) - 1;
                if (x < 0 || x > 9 || y < 0 || y > 9) { System.out.println("Thats not on the board, type something like C5"); continue; }
                if (guesses[x][y] != null) { System.out.println("You tried that one before"); continue; }
                comms.send(10, x, y);
                int[] r = comms.receive();
                guesses[x][y] = r[0] == 12 ? "[M]" : "[H]";
                System.out.println(r[0] == 12 ? "Splash!" : r[0] == 13 ? "BOOM!" : "BOOM! You sank a ship");
                if (r[0] == 15) { System.out.println("Congratulations you won"); break; }
                System.out.println("Press ENTER to end your turn");
                new Scanner(System.in).nextLine();
            } else {
                int[] f = comms.receive();
                int[] r = ocean.fireAt(f[1], f[2]);
                comms.send(r);
                System.out.println("The enemy shot " + (char) (65 + f[1]) + (f[2] + 1) + (r[0] > 12 ? " and hit you" : " and missed"));
                if (r[0] == 15) { System.out.println("GAME OVER"); break; }
            }
            go = !go;
        }
        comms.close();
    }
}
