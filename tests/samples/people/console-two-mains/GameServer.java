import java.net.*;

public class GameServer {
    public static void main(String[] args) throws Exception {
        try (ServerSocket server = new ServerSocket(3333)) {
            System.out.println("Server started. Awaiting a challenger, Captain.");
            try (Socket client = server.accept()) {
                new Game(client).play(true);
            }
        }
    }
}
