package battleship;

import java.io.*;
import java.net.Socket;

public class Link {
    public static final int PLAYER = 7, CLIENT = 8, SERVER = 9, FIRE = 10, PREVIOUS = 11, MISS = 12, HIT = 13, SUNK = 14, DESTROYED = 15;
    private final Socket socket;

    Link(Socket socket) { this.socket = socket; }

    void write(int... data) throws IOException {
        byte[] packet = new byte[data.length + 3];
        packet[0] = 5;
        packet[1] = (byte) data.length;
        for (int i = 0; i < data.length; i++) packet[i + 2] = (byte) data[i];
        packet[packet.length - 1] = 6;
        socket.getOutputStream().write(packet);
    }

    byte[] read() throws IOException {
        InputStream is = socket.getInputStream();
        if (is.read() != 5) throw new IOException("no start byte");
        byte[] data = is.readNBytes(is.read());
        if (is.read() != 6) throw new IOException("no end byte");
        return data;
    }
}
