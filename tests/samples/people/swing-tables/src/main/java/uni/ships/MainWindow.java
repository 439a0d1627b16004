package uni.ships;

import java.awt.*;
import java.io.*;
import java.net.*;
import javax.swing.*;
import javax.swing.table.DefaultTableModel;

public class MainWindow extends JFrame {
    private final CardLayout cards = new CardLayout();
    private final JTable myTable = table(), enemyTable = table();
    private final JComboBox<String> shipBox = new JComboBox<>(new String[] {"Tug (2)", "Submarine (3)", "Cruiser (4)", "Destroyer (4)", "Aircraft carrier (5)"});
    private final JCheckBox vertical = new JCheckBox("Vertical");
    private final JButton placeButton = new JButton("Place ship"), readyButton = new JButton("Ready"), shootButton = new JButton("Shoot");
    private final JLabel message = new JLabel("Select a square on your table and press Place ship. Press Ready when done.");
    private final Fleet fleet = new Fleet();
    private Socket socket;
    private boolean hosting;

    public static void main(String[] args) { EventQueue.invokeLater(MainWindow::new); }

    private static JTable table() {
        JTable t = new JTable(new DefaultTableModel("A B C D E F G H I J".split(" "), 10) {
            public boolean isCellEditable(int r, int c) { return false; }
        });
        t.setRowHeight(30);
        t.setCellSelectionEnabled(true);
        t.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        t.getTableHeader().setReorderingAllowed(false);
        t.setPreferredScrollableViewportSize(new Dimension(330, 300));
        return t;
    }

    MainWindow() {
        super("Battleships");
        setLayout(cards);
        JPanel start = new JPanel();
        JTextField address = new JTextField(14);
        JButton create = new JButton("Create game"), join = new JButton("Join game");
        start.add(create);
        start.add(new JLabel("or enter IP:"));
        start.add(address);
        start.add(join);
        create.addActionListener(e -> connect(null));
        join.addActionListener(e -> connect(address.getText().trim()));
        add(start, "start");
        add(new JLabel("Waiting for the other player...", JLabel.CENTER), "wait");

        JPanel game = new JPanel(new BorderLayout()), tables = new JPanel(), controls = new JPanel();
        JScrollPane a = new JScrollPane(myTable), b = new JScrollPane(enemyTable);
        a.setBorder(BorderFactory.createTitledBorder("My ships"));
        b.setBorder(BorderFactory.createTitledBorder("My shots"));
        tables.add(a);
        tables.add(b);
        for (JComponent c : new JComponent[] {shipBox, vertical, placeButton, readyButton, shootButton}) controls.add(c);
        game.add(message, BorderLayout.PAGE_START);
        game.add(tables, BorderLayout.CENTER);
        game.add(controls, BorderLayout.PAGE_END);
        add(game, "game");
        shootButton.setEnabled(false);
        placeButton.addActionListener(e -> place());
        readyButton.addActionListener(e -> ready());
        shootButton.addActionListener(e -> {
            if (enemyTable.getSelectedRow() < 0) {
                message.setText("Select a square in My shots first.");
                return;
            }
            shootButton.setEnabled(false);
            write(10, enemyTable.getSelectedColumn(), enemyTable.getSelectedRow());
        });
        setDefaultCloseOperation(EXIT_ON_CLOSE);
        pack();
        setVisible(true);
    }

    private void connect(String ip) {
        hosting = ip == null;
        cards.show(getContentPane(), "wait");
        new SwingWorker<Socket, Void>() {
            protected Socket doInBackground() throws IOException {
                if (!hosting) return new Socket(ip, 3333);
                try (ServerSocket server = new ServerSocket(3333)) { return server.accept(); }
            }

            protected void done() {
                try {
                    socket = get();
                } catch (Exception e) {
                    JOptionPane.showMessageDialog(MainWindow.this, "Could not connect.");
                }
                cards.show(getContentPane(), socket == null ? "start" : "game");
            }
        }.execute();
    }

    private void place() {
        int i = shipBox.getSelectedIndex(), row = myTable.getSelectedRow(), col = myTable.getSelectedColumn();
        if (row < 0) message.setText("Select a square first.");
        else if (fleet.count(16 + i) >= (i == 0 ? 2 : 1)) message.setText("No more of those in the dockyard.");
        else if (!fleet.add(16 + i, new int[] {2, 3, 4, 4, 5}[i], col, row, vertical.isSelected())) message.setText("The ship does not fit.");
        else {
            for (Point p : fleet.find(new Point(col, row)).squares) myTable.setValueAt("S", p.y, p.x);
            message.setText("Placed. Add another ship or press Ready.");
        }
    }

    private void ready() {
        if (fleet.count(16) == 0) {
            message.setText("You must have a Tug.");
            return;
        }
        placeButton.setEnabled(false);
        readyButton.setEnabled(false);
        turn(false);
        if (hosting) {
            boolean first = new java.util.Random().nextBoolean();
            write(7, first ? 9 : 8);
            turn(first);
        }
        new Thread(() -> {
            try {
                DataInputStream in = new DataInputStream(socket.getInputStream());
                while (!socket.isClosed()) {
                    in.readByte();
                    byte[] body = in.readNBytes(in.readByte());
                    in.readByte();
                    EventQueue.invokeAndWait(() -> received(body));
                }
            } catch (Exception e) {
                message.setText("Connection lost.");
            }
        }).start();
    }

    private void turn(boolean mine) {
        shootButton.setEnabled(mine);
        message.setText(mine ? "Your turn: select a square and press Shoot." : "Please wait for your opponent.");
    }

    private void received(byte[] m) {
        if (m[0] == 7) {
            turn(m[1] == 8);
        } else if (m[0] == 10) {
            Point p = new Point(m[1], m[2]);
            Fleet.Vessel v = fleet.find(p);
            myTable.setValueAt(v == null ? "-" : "X", p.y, p.x);
            if (!fleet.attacked.add(p)) write(11, p.x, p.y);
            else if (v == null) write(12, p.x, p.y);
            else if (++v.damage < v.squares.size()) write(13, p.x, p.y);
            else {
                Point a = v.squares.get(0), z = v.squares.get(v.squares.size() - 1);
                write(14, p.x, p.y, v.code, a.x, z.x, a.y, z.y);
                if (fleet.allSunk()) {
                    write(15, p.x, p.y, v.code, a.x, z.x, a.y, z.y);
                    finish("Sorry, you lost.");
                    return;
                }
            }
            turn(true);
        } else {
            if (m[0] != 11) enemyTable.setValueAt(m[0] == 12 ? "-" : m[0] == 13 ? "X" : "sunk", m[2], m[1]);
            if (m[0] == 15) finish("Well done, you won!");
            else turn(false);
        }
    }

    private void finish(String text) {
        try {
            socket.close();
        } catch (IOException ignored) {
        }
        message.setText(text);
        JOptionPane.showMessageDialog(this, text);
    }

    private void write(int... body) {
        byte[] frame = new byte[3 + body.length];
        java.util.Arrays.fill(frame, (byte) 6);
        frame[0] = 5;
        frame[1] = (byte) body.length;
        for (int i = 0; i < body.length; i++) frame[2 + i] = (byte) body[i];
        try {
            socket.getOutputStream().write(frame);
        } catch (IOException e) {
            message.setText("Connection lost.");
        }
    }
}
