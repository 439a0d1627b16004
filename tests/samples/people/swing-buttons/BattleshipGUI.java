import java.awt.*;
import java.io.*;
import java.net.*;
import javax.swing.*;

public class BattleshipGUI extends JFrame {
    JButton[][] myButtons = new JButton[10][10], enemyButtons = new JButton[10][10];
    JLabel status = new JLabel("Connecting...", JLabel.CENTER);
    JButton rotate = new JButton("Horizontal"), skip = new JButton("Skip this ship");
    String[] shipName = {"Tug", "Tug", "Submarine", "Cruiser", "Destroyer", "Aircraft Carrier"};
    int[] shipLen = {2, 2, 3, 4, 4, 5}, shipId = {16, 16, 17, 18, 19, 20}, health = new int[6];
    Rectangle[] pos = new Rectangle[6];
    boolean[][] firedOn = new boolean[10][10];
    volatile int placing = -1;
    volatile boolean canFire;
    int afloat;
    Socket socket;

    BattleshipGUI(String title) {
        super(title);
        JPanel boards = new JPanel(new GridLayout(1, 2, 20, 0));
        boards.add(makeGrid("Your Board", myButtons));
        boards.add(makeGrid("Enemy Board", enemyButtons));
        JPanel bottom = new JPanel();
        bottom.add(rotate);
        bottom.add(skip);
        rotate.addActionListener(e -> rotate.setText(rotate.getText().equals("Horizontal") ? "Vertical" : "Horizontal"));
        skip.setEnabled(false);
        skip.addActionListener(e -> nextShip());
        add(status, BorderLayout.NORTH);
        add(boards);
        add(bottom, BorderLayout.SOUTH);
        setSize(860, 500);
        setDefaultCloseOperation(EXIT_ON_CLOSE);
        setVisible(true);
    }

    JPanel makeGrid(String title, JButton[][] buttons) {
        JPanel p = new JPanel(new GridLayout(10, 10));
        p.setBorder(BorderFactory.createTitledBorder(title));
        for (int i = 0; i < 100; i++) {
            int x = i % 10, y = i / 10;
            JButton b = buttons[x][y] = new JButton();
            b.setBackground(Color.CYAN);
            b.addActionListener(e -> {
                if (buttons == myButtons) placeShip(x, y);
                else if (canFire) {
                    canFire = false;
                    sendMsg(10, x, y);
                }
            });
            p.add(b);
        }
        return p;
    }

    void nextShip() {
        int n = placing + 1;
        skip.setEnabled(n > 0 && n < 6);
        status.setText(n < 6 ? "Click your board to place your " + shipName[n] + " (" + shipLen[n] + ")" : "Waiting for opponent");
        placing = n;
    }

    void placeShip(int x, int y) {
        if (placing < 0 || placing > 5) return;
        int len = shipLen[placing];
        Rectangle r = rotate.getText().equals("Horizontal") ? new Rectangle(x, y, len, 1) : new Rectangle(x, y, 1, len);
        boolean bad = !new Rectangle(10, 10).contains(r);
        for (Rectangle o : pos) if (o != null && o.intersects(r)) bad = true;
        if (bad) {
            JOptionPane.showMessageDialog(this, "You can't put a ship there!");
            return;
        }
        pos[placing] = r;
        health[placing] = len;
        afloat++;
        for (int i = 0; i < len; i++) myButtons[x + i % r.width][y + i / r.width].setBackground(Color.GRAY);
        nextShip();
    }

    void sendMsg(int... msg) {
        try {
            OutputStream o = new BufferedOutputStream(socket.getOutputStream());
            o.write(5);
            o.write(msg.length);
            for (int m : msg) o.write(m);
            o.write(6);
            o.flush();
        } catch (IOException e) {
            e.printStackTrace();
        }
    }

    void setTurn(boolean mine) {
        status.setText(mine ? "Your turn - click the enemy board" : "Opponent's turn");
        canFire = mine;
    }

    void gameLoop(boolean server) throws Exception {
        nextShip();
        while (placing < 6) Thread.sleep(100);
        if (server) {
            boolean me = Math.random() < .5;
            sendMsg(7, me ? 9 : 8);
            setTurn(me);
        }
        DataInputStream in = new DataInputStream(socket.getInputStream());
        while (afloat > 0) {
            in.readByte();
            byte[] m = new byte[in.readByte()];
            in.readFully(m);
            in.readByte();
            if (m[0] == 7) {
                setTurn(m[1] == 8);
            } else if (m[0] == 10) {
                int x = m[1], y = m[2], s = -1;
                for (int i = 0; i < 6; i++) if (pos[i] != null && pos[i].contains(x, y)) s = i;
                if (firedOn[x][y]) sendMsg(11, x, y);
                else if (s < 0) sendMsg(12, x, y);
                else if (--health[s] > 0) sendMsg(13, x, y);
                else {
                    Rectangle r = pos[s];
                    sendMsg(--afloat == 0 ? 15 : 14, x, y, shipId[s], r.x, r.x + r.width - 1, r.y, r.y + r.height - 1);
                }
                firedOn[x][y] = true;
                myButtons[x][y].setBackground(s < 0 ? Color.WHITE : Color.RED);
                if (afloat > 0) setTurn(true);
            } else {
                enemyButtons[m[1]][m[2]].setBackground(m[0] == 12 ? Color.WHITE : m[0] == 13 ? Color.RED : Color.BLACK);
                enemyButtons[m[1]][m[2]].setEnabled(false);
                if (m[0] == 15) break;
                setTurn(false);
            }
        }
        socket.close();
        JOptionPane.showMessageDialog(this, afloat > 0 ? "You win!" : "You lose!");
    }

    public static void main(String[] args) {
        String[] options = {"Server", "Client"};
        int c = JOptionPane.showOptionDialog(null, "Run as server or client?", "Battleships", 0, JOptionPane.QUESTION_MESSAGE, null, options, options[0]);
        if (c < 0) return;
        String ip = c == 1 ? JOptionPane.showInputDialog("Enter server IP", "localhost") : null;
        BattleshipGUI g = new BattleshipGUI("Battleships - " + options[c]);
        try {
            if (c == 0) {
                ServerSocket ss = new ServerSocket(3333);
                g.socket = ss.accept();
                ss.close();
            } else g.socket = new Socket(ip, 3333);
            g.gameLoop(c == 0);
        } catch (Exception e) {
            JOptionPane.showMessageDialog(g, "Connection problem: " + e);
        }
        System.exit(0);
    }
}
