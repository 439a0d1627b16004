public class Server {
    public static void main(String[] args) throws Exception {
        System.out.println("Server started on port 3333");
        Comms c = new Comms(null);
        Game g = new Game(c);
        boolean first = (int) (Math.random() * 2) == 0;
        c.send(7, first ? 9 : 8);
        g.run(first);
    }
}
