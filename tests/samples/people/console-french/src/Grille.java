import java.util.Random;

public class Grille {
    static final String[] NOMS = {"Remorqueur", "Remorqueur", "Sous-marin", "Croiseur", "Destroyer", "Porte-avions"};
    static final int[] CODES = {16, 16, 17, 18, 19, 20};
    static final int[] TAILLES = {2, 2, 3, 4, 4, 5};
    int[][] cases = new int[10][10]; // 0 = eau, sinon numero du bateau + 1
    boolean[][] vise = new boolean[10][10];
    int[][] bornes = new int[6][];
    int[] degats = new int[6];
    int restants = 0;

    void placerAuHasard(int n) {
        Random r = new Random();
        boolean libre;
        do {
            int l = r.nextBoolean() ? TAILLES[n] : 1, h = l == 1 ? TAILLES[n] : 1;
            int x = r.nextInt(11 - l), y = r.nextInt(11 - h);
            libre = true;
            for (int i = 0; i < l * h; i++) if (cases[x + i % l][y + i / l] != 0) libre = false;
            if (libre) {
                for (int i = 0; i < l * h; i++) cases[x + i % l][y + i / l] = n + 1;
                bornes[n] = new int[] {x, x + l - 1, y, y + h - 1};
            }
        } while (!libre);
        restants++;
    }

    int[] subir(int x, int y) {
        if (vise[x][y]) return new int[] {11, x, y};
        vise[x][y] = true;
        int n = cases[x][y] - 1;
        if (n < 0) return new int[] {12, x, y};
        if (++degats[n] < TAILLES[n]) return new int[] {13, x, y};
        restants--;
        int[] b = bornes[n];
        return new int[] {restants == 0 ? 15 : 14, x, y, CODES[n], b[0], b[1], b[2], b[3]};
    }

    void afficher(char[][] tirs) {
        System.out.println("  Ma flotte                          Mes tirs");
        System.out.println("   1  2  3  4  5  6  7  8  9 10       1  2  3  4  5  6  7  8  9 10");
        for (int y = 0; y < 10; y++) {
            String a = "", b = "";
            for (int x = 0; x < 10; x++) {
                a += cases[x][y] > 0 ? (vise[x][y] ? "[X]" : "[B]") : (vise[x][y] ? "[o]" : "[ ]");
                b += "[" + (tirs[x][y] == 0 ? ' ' : tirs[x][y]) + "]";
            }
            System.out.println((char) ('A' + y) + " " + a + "   " + (char) ('A' + y) + " " + b);
        }
    }
}
