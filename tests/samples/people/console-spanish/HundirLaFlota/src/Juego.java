import java.io.*;
import java.net.*;
import java.util.*;

public class Juego {
    static Scanner sc = new Scanner(System.in);
    static String[] NOMBRE = {"Remolcador", "Remolcador", "Submarino", "Crucero", "Destructor", "Portaaviones"};
    static int[] TAM = {2, 2, 3, 4, 4, 5}, CODIGO = {16, 16, 17, 18, 19, 20};
    static int[][] barco = new int[10][10], extremos = new int[6][];
    static int[] vidas = new int[6];
    static char[][] mio = new char[10][10], rival = new char[10][10];
    static int quedan;

    static int[] casilla(String texto) {
        while (true) {
            System.out.print(texto + " (fila columna): ");
            try {
                String[] p = sc.nextLine().trim().split(" +");
                int f = Integer.parseInt(p[0]) - 1, c = Integer.parseInt(p[1]) - 1;
                if (f >= 0 && f < 10 && c >= 0 && c < 10) return new int[] {c, f};
            } catch (NumberFormatException | ArrayIndexOutOfBoundsException e) { }
            System.out.println("Error: escribe dos numeros del 1 al 10");
        }
    }

    static void pintar(char[][] t) {
        System.out.println("   1 2 3 4 5 6 7 8 9 10");
        for (int y = 0; y < 10; y++) {
            System.out.printf("%2d", y + 1);
            for (int x = 0; x < 10; x++) System.out.print(" " + (t[x][y] == 0 ? '-' : t[x][y]));
            System.out.println();
        }
    }

    static boolean colocar(int i) {
        System.out.println("Coloca el " + NOMBRE[i] + " (" + TAM[i] + " casillas)");
        int[] a = casilla("Casilla inicial"), b = casilla("Casilla final");
        int x1 = Math.min(a[0], b[0]), x2 = Math.max(a[0], b[0]), y1 = Math.min(a[1], b[1]), y2 = Math.max(a[1], b[1]);
        if ((x1 != x2 && y1 != y2) || x2 - x1 + y2 - y1 + 1 != TAM[i]) return false;
        for (int x = x1; x <= x2; x++) for (int y = y1; y <= y2; y++) if (mio[x][y] != 0) return false;
        for (int x = x1; x <= x2; x++) for (int y = y1; y <= y2; y++) { mio[x][y] = 'B'; barco[x][y] = i; }
        extremos[i] = new int[] {x1, x2, y1, y2};
        vidas[i] = TAM[i];
        quedan++;
        return true;
    }

    static void enviar(Socket s, int... m) throws IOException {
        ByteArrayOutputStream b = new ByteArrayOutputStream();
        b.write(5);
        b.write(m.length);
        for (int v : m) b.write(v);
        b.write(6);
        b.writeTo(s.getOutputStream());
    }

    static byte[] recibir(Socket s) throws IOException {
        InputStream e = s.getInputStream();
        return e.readNBytes(e.readNBytes(2)[1] + 1);
    }

    public static void main(String[] args) throws IOException {
        System.out.println("*** HUNDIR LA FLOTA ***");
        for (int i = 0; i < 6; i++) {
            if (i > 0) {
                System.out.print("Quieres un " + NOMBRE[i] + "? (s/n): ");
                if (!sc.nextLine().trim().equalsIgnoreCase("s")) continue;
            }
            while (!colocar(i)) System.out.println("Posicion no valida");
            pintar(mio);
        }
        System.out.print("1 - Crear partida (servidor)\n2 - Unirse (cliente)\nOpcion: ");
        Socket s;
        boolean turno;
        if (Integer.parseInt(sc.nextLine().trim()) == 1) {
            System.out.println("Esperando al rival...");
            try (ServerSocket ss = new ServerSocket(3333)) { s = ss.accept(); }
            turno = new Random().nextBoolean();
            enviar(s, 7, turno ? 9 : 8);
        } else {
            System.out.print("IP del servidor: ");
            s = new Socket(sc.nextLine().trim(), 3333);
            turno = recibir(s)[1] == 8;
        }
        while (quedan > 0) {
            if (turno) {
                pintar(rival);
                int[] c = casilla("Tu disparo");
                enviar(s, 10, c[0], c[1]);
                int r = recibir(s)[0];
                if (r != 11) rival[c[0]][c[1]] = r == 12 ? 'A' : 'X';
                System.out.println(r == 11 ? "Repetido" : r == 12 ? "Agua" : r == 13 ? "Tocado" : "Tocado y hundido");
                if (r == 15) break;
            } else {
                System.out.println("Turno del rival...");
                byte[] m = recibir(s);
                int x = m[1], y = m[2], i = barco[x][y];
                if (mio[x][y] == 'X') enviar(s, 11, x, y);
                else if (mio[x][y] != 'B') { mio[x][y] = 'A'; enviar(s, 12, x, y); }
                else {
                    mio[x][y] = 'X';
                    int[] e = extremos[i];
                    if (--vidas[i] > 0) enviar(s, 13, x, y);
                    else enviar(s, --quedan == 0 ? 15 : 14, x, y, CODIGO[i], e[0], e[1], e[2], e[3]);
                }
                pintar(mio);
            }
            turno = !turno;
        }
        System.out.println(quedan > 0 ? "Has ganado!" : "Has perdido");
        s.close();
    }
}
