import java.io.*;
import java.net.*;

public class BatailleNavale {
    static BufferedReader clavier = new BufferedReader(new InputStreamReader(System.in));
    static final String[] RESULTATS = {"Deja vise.", "A l'eau !", "Touche !", "Coule !", "Toute la flotte est coulee !"};

    static String demander(String question) throws IOException {
        System.out.print(question);
        return clavier.readLine().trim().toUpperCase();
    }

    public static void main(String[] args) throws IOException {
        System.out.println("===== BATAILLE NAVALE =====");
        String pseudo = demander("Votre pseudo : ");
        do {
            try {
                partie(pseudo);
            } catch (IOException e) {
                System.out.println("Erreur reseau : " + e.getMessage());
            }
        } while (demander("Rejouer ? (o/n) ").equals("O"));
        System.out.println("Au revoir !");
    }

    static void partie(String pseudo) throws IOException {
        String mode;
        do {
            mode = demander("1 - Creer une partie (serveur)\n2 - Rejoindre une partie (client)\nVotre choix : ");
        } while (!mode.equals("1") && !mode.equals("2"));
        Socket prise;
        if (mode.equals("1")) {
            try (ServerSocket ecoute = new ServerSocket(3333)) {
                System.out.println("En attente d'un adversaire...");
                prise = ecoute.accept();
            }
        } else {
            prise = new Socket(demander("Adresse du serveur : ").toLowerCase(), 3333);
        }
        Grille grille = new Grille();
        char[][] tirs = new char[10][10];
        try (prise) {
            grille.placerAuHasard(0);
            System.out.println("Vous avez un remorqueur d'office.");
            for (int n = 1; n < 6; n++)
                if (demander("Ajouter un " + Grille.NOMS[n] + " ? (o/n) ").equals("O")) grille.placerAuHasard(n);
            boolean aMoi = Math.random() > 0.5;
            if (mode.equals("1")) envoyer(prise, new int[] {7, aMoi ? 9 : 8});
            else aMoi = recevoir(prise)[1] == 8;
            while (true) {
                int code;
                if (aMoi) {
                    grille.afficher(tirs);
                    String c = demander(pseudo + ", case a viser (ex : B7) : ");
                    if (!c.matches("[A-J]([1-9]|10)")) {
                        System.out.println("Saisie incorrecte.");
                        continue;
                    }
                    int y = c.charAt(0) - 'A', x = Integer.parseInt(c.substring(1)) - 1;
                    envoyer(prise, new int[] {10, x, y});
                    code = recevoir(prise)[0];
                    if (code != 11) tirs[x][y] = code == 12 ? 'o' : 'X';
                } else {
                    System.out.println("L'adversaire joue...");
                    byte[] tir = recevoir(prise);
                    int[] reponse = grille.subir(tir[1], tir[2]);
                    envoyer(prise, reponse);
                    code = reponse[0];
                    System.out.print("Il tire en " + (char) ('A' + tir[2]) + (tir[1] + 1) + " : ");
                }
                System.out.println(RESULTATS[code - 11]);
                if (code == 15) break;
                aMoi = !aMoi;
            }
            System.out.println(aMoi ? "Bravo, vous avez gagne !" : "Perdu...");
        }
    }

    static void envoyer(Socket s, int[] corps) throws IOException {
        ByteArrayOutputStream trame = new ByteArrayOutputStream();
        trame.write(5);
        trame.write(corps.length);
        for (int o : corps) trame.write(o);
        trame.write(6);
        trame.writeTo(s.getOutputStream());
    }

    static byte[] recevoir(Socket s) throws IOException {
        DataInputStream d = new DataInputStream(s.getInputStream());
        d.readByte();
        byte[] corps = new byte[d.readUnsignedByte()];
        d.readFully(corps);
        d.readByte();
        return corps;
    }
}
