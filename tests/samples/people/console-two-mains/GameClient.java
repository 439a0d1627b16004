import java.net.*;
import java.util.Scanner;

public class GameClient {
    public static void main(String[] args) throws Exception {
        System.out.println("Please enter the server's address:");
        try (Socket server = new Socket(new Scanner(System.in).nextLine().trim(), 3333)) {
            new Game(server).play(false);
        }
    }
}
