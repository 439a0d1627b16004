import java.awt.*;
import java.awt.event.*;
import java.io.*;
import java.net.*;
import java.util.Random;

public class NavalWar extends Frame implements ActionListener, Runnable {
    TextField txtHost = new TextField("localhost", 12), txtTarget = new TextField(4);
    Button btnListen = new Button("Listen"), btnConnect = new Button("Connect"), btnDeploy = new Button("Random Fleet"), btnFire = new Button("Fire!");
    Checkbox[] extras = {new Checkbox("Extra tug"), new Checkbox("Submarine", true), new Checkbox("Cruiser", true), new Checkbox("Destroyer"), new Checkbox("Carrier")};
    TextArea log = new TextArea("Tick your ships, press Random Fleet, then Listen or Connect.\n", 7, 60);
    int[][] boats = new int[100][]; // every square points to its boat's details
    char[] left = new char[100], right = new char[100];
    int remaining;
    boolean isServer;
    Socket s;
    Canvas view = new Canvas() {
        public void paint(Graphics g) {
            g.drawString("You", 150, 300);
            g.drawString("Enemy", 460, 300);
            for (int side = 0; side < 2; side++) {
                int ox = 40 + side * 320;
                for (int i = 0; i < 100; i++) {
                    int px = ox + i % 10 * 25, py = 30 + i / 10 * 25;
                    char c = side == 0 ? left[i] : right[i];
                    g.setColor(c == 'H' ? Color.red : c == 'M' ? Color.blue : side == 0 && boats[i] != null ? Color.green : Color.white);
                    g.fillRect(px, py, 25, 25);
                    g.setColor(Color.black);
                    g.drawRect(px, py, 25, 25);
                    if (i < 10) g.drawString("" + (char) (65 + i), px + 8, 24);
                    if (i % 10 == 0) g.drawString("" + (i / 10 + 1), ox - 20, py + 17);
                }
            }
        }
    };

    public static void main(String args[]) { new NavalWar(); }

    NavalWar() {
        setTitle("Naval War");
        Panel row1 = new Panel(), row2 = new Panel(), north = new Panel(new GridLayout(2, 1));
        for (Checkbox c : extras) row1.add(c);
        row1.add(btnDeploy);
        for (Component c : new Component[] {btnListen, new Label("Host:"), txtHost, btnConnect, new Label("Target:"), txtTarget, btnFire}) row2.add(c);
        north.add(row1);
        north.add(row2);
        add("North", north);
        add("Center", view);
        add("South", log);
        log.setEditable(false);
        for (Button b : new Button[] {btnListen, btnConnect, btnDeploy, btnFire}) {
            b.addActionListener(this);
            b.setEnabled(b == btnDeploy);
        }
        txtTarget.addActionListener(this);
        addWindowListener(new WindowAdapter() {
            public void windowClosing(WindowEvent e) { System.exit(0); }
        });
        setSize(700, 570);
        setVisible(true);
    }

    public void actionPerformed(ActionEvent e) {
        if (e.getSource() == btnDeploy) {
            boats = new int[100][];
            remaining = 0;
            addBoat(16, 2);
            int[] lengths = {2, 3, 4, 4, 5};
            for (int i = 0; i < 5; i++) if (extras[i].getState()) addBoat(16 + i, lengths[i]);
            view.repaint();
            setupButtons(true);
        } else if (e.getSource() == btnListen || e.getSource() == btnConnect) {
            isServer = e.getSource() == btnListen;
            setupButtons(false);
            new Thread(this).start();
        } else if (btnFire.isEnabled()) {
            String t = txtTarget.getText().trim().toUpperCase();
            txtTarget.setText("");
            if (!t.matches("[A-J]([1-9]|10)")) {
                log.append("Target must be A1 to J10\n");
                return;
            }
            btnFire.setEnabled(false);
            transmit(10, t.charAt(0) - 65, Integer.parseInt(t.substring(1)) - 1);
        }
    }

    void setupButtons(boolean on) {
        btnListen.setEnabled(on);
        btnConnect.setEnabled(on);
        btnDeploy.setEnabled(on);
    }

    void addBoat(int code, int len) {
        Random r = new Random();
        search:
        while (true) {
            int step = r.nextBoolean() ? 1 : 10, a = r.nextInt(100), z = a + step * (len - 1);
            if (z > 99 || z % 10 < a % 10) continue;
            for (int i = a; i <= z; i += step) if (boats[i] != null) continue search;
            int[] details = {code, a % 10, z % 10, a / 10, z / 10, len};
            for (int i = a; i <= z; i += step) boats[i] = details;
            remaining++;
            return;
        }
    }

    void transmit(int... v) {
        String frame = "\5" + (char) v.length;
        for (int n : v) frame += (char) n;
        try {
            s.getOutputStream().write((frame + "\6").getBytes("ISO-8859-1"));
        } catch (IOException e) {
            log.append("Could not send\n");
        }
    }

    void go(boolean me) {
        btnFire.setEnabled(me);
        log.append(me ? "Your go, type a target and press Fire!\n" : "Enemy's go\n");
    }

    public void run() {
        try {
            if (isServer) {
                log.append("Listening on port 3333\n");
                try (ServerSocket ss = new ServerSocket(3333)) { s = ss.accept(); }
                int who = 8 + new Random().nextInt(2);
                transmit(7, who);
                go(who == 9);
            } else s = new Socket(txtHost.getText().trim(), 3333);
            DataInputStream dis = new DataInputStream(s.getInputStream());
            boolean won = false;
            while (!won && remaining > 0) {
                dis.readByte();
                int len = dis.readByte();
                byte[] buf = new byte[16];
                dis.readFully(buf, 0, len + 1);
                int x = buf[1], y = buf[2], sq = y * 10 + x;
                switch (buf[0]) {
                    case 7: go(x == 8); break;
                    case 10:
                        int[] b = boats[sq];
                        if (left[sq] != 0) transmit(11, x, y);
                        else if (b == null) transmit(12, x, y);
                        else if (--b[5] > 0) transmit(13, x, y);
                        else transmit(--remaining == 0 ? 15 : 14, x, y, b[0], b[1], b[2], b[3], b[4]);
                        left[sq] = b == null ? 'M' : 'H';
                        if (remaining > 0) go(true);
                        break;
                    case 11: log.append("Wasted shot\n"); break;
                    case 12: right[sq] = 'M'; log.append("Missed\n"); break;
                    default:
                        right[sq] = 'H';
                        log.append(buf[0] == 13 ? "Hit\n" : "Sunk\n");
                        won = buf[0] == 15;
                }
                view.repaint();
            }
            s.close();
            log.append(won ? "*** YOU WON ***\n" : "*** YOU LOST ***\n");
        } catch (IOException e) {
            log.append("Error: " + e + "\n");
            if (s == null) setupButtons(true);
        }
    }
}
