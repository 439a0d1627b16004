public class Client {
    public static void main(String[] args) throws Exception {
        Comms c = new Comms(args.length > 0 ? args[0] : "localhost");
        Game g = new Game(c);
        g.run(c.receive()[1] == 8);
    }
}
