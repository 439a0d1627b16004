package seabattle;

import java.awt.*;
import java.awt.event.*;
import java.util.concurrent.*;
import javax.swing.*;

public class SeaBattle extends JPanel {
    static final int CELL = 32, TOP = 60, MINE = 30, ENEMY = 400;
    static final int[] ORDER = {0, 0, 1, 2, 3, 4};
    final Sea sea = new Sea();
    final int[][] known = new int[10][10];
    final BlockingQueue<Point> clicks = new LinkedBlockingQueue<>();
    final CountDownLatch placed = new CountDownLatch(1);
    int next;
    boolean across = true;
    volatile boolean aiming;
    volatile String text = "Connecting...";

    SeaBattle() {
        setPreferredSize(new Dimension(750, 430));
        setBackground(new Color(15, 25, 50));
        setFocusable(true);
        addMouseListener(new MouseAdapter() {
            public void mousePressed(MouseEvent e) {
                int x = Math.floorDiv(e.getX() - (next < 6 ? MINE : ENEMY), CELL), y = Math.floorDiv(e.getY() - TOP, CELL);
                if (SwingUtilities.isRightMouseButton(e)) across = !across;
                else if (x < 0 || x > 9 || y < 0 || y > 9) return;
                else if (next < 6) { if (sea.add(ORDER[next], x, y, across)) advance(); }
                else if (aiming && known[x][y] == 0) { aiming = false; clicks.add(new Point(x, y)); }
                repaint();
            }
        });
        addKeyListener(new KeyAdapter() {
            public void keyPressed(KeyEvent e) { if (e.getKeyCode() == KeyEvent.VK_S && next > 0 && next < 6) advance(); }
        });
    }

    void advance() { if (++next == 6) placed.countDown(); repaint(); }

    void say(String s) { text = s; repaint(); }

    protected void paintComponent(Graphics g) {
        super.paintComponent(g);
        for (int x = 0; x < 10; x++) for (int y = 0; y < 10; y++) {
            Color water = new Color(40, 100, 180);
            g.setColor(sea.hasShip(x, y) ? (sea.shot[x][y] ? Color.RED : Color.LIGHT_GRAY) : sea.shot[x][y] ? Color.WHITE : water);
            g.fillRect(MINE + x * CELL, TOP + y * CELL, CELL - 1, CELL - 1);
            g.setColor(known[x][y] == 0 ? water : known[x][y] == 12 ? Color.WHITE : Color.RED);
            g.fillRect(ENEMY + x * CELL, TOP + y * CELL, CELL - 1, CELL - 1);
        }
        g.setColor(Color.WHITE);
        g.drawString("MY FLEET", MINE, 50);
        g.drawString("ENEMY WATERS", ENEMY, 50);
        g.drawString(next < 6 ? "Place " + Sea.NAMES[ORDER[next]] + (across ? " (across)" : " (down)") + " - right click rotates, S skips" : text, MINE, 410);
    }

    void play(String host) throws Exception {
        Link link = new Link(host);
        try {
            placed.await();
            say("Waiting for enemy");
            boolean turn = host == null ? ThreadLocalRandom.current().nextBoolean() : link.receive()[1] == 8;
            if (host == null) link.send(7, turn ? 9 : 8);
            while (true) {
                int[] r;
                aiming = turn;
                say(turn ? "Fire!" : "Enemy is firing");
                if (turn) {
                    Point p = clicks.take();
                    link.send(10, p.x, p.y);
                    r = link.receive();
                    known[p.x][p.y] = r[0];
                } else {
                    int[] f = link.receive();
                    r = sea.fireAt(f[1], f[2]);
                    link.send(r[0] == 11 || r[0] > 13 ? r : new int[] {r[0], r[2], r[1]}); // row, col
                }
                if (r[0] == 15) { say(turn ? "VICTORY" : "DEFEAT"); return; }
                turn = !turn;
            }
        } finally {
            link.close();
        }
    }

    public static void main(String[] args) {
        String[] options = {"Create game", "Join game"};
        int c = JOptionPane.showOptionDialog(null, "Choose mode", "Sea Battle", 0, JOptionPane.PLAIN_MESSAGE, null, options, options[0]);
        String host = c == 1 ? JOptionPane.showInputDialog("Address of the other computer") : null;
        if (c != 0 && host == null) return;
        SeaBattle game = new SeaBattle();
        JFrame f = new JFrame("Sea Battle");
        f.add(game);
        f.pack();
        f.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        f.setVisible(true);
        game.requestFocusInWindow();
        try { game.play(host); } catch (Exception e) { JOptionPane.showMessageDialog(f, e.toString()); }
    }
}
