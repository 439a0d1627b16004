package battleships.net;

import java.io.*;
import java.net.*;

/** Based on the sockets lab. */
public class Connection {
    private final Socket socket;
    private final DataInputStream in;

    /** Pass null to be the server. */
    public Connection(String host) throws IOException {
        if (host == null) {
            try (ServerSocket listener = new ServerSocket(3333)) { socket = listener.accept(); }
        } else socket = new Socket(host, 3333);
        in = new DataInputStream(socket.getInputStream());
    }

    public void send(int... body) throws IOException {
        byte[] f = new byte[body.length + 3];
        f[0] = 5;
        f[1] = (byte) body.length;
        for (int i = 0; i < body.length; i++) f[i + 2] = (byte) body[i];
        f[f.length - 1] = 6;
        socket.getOutputStream().write(f);
    }

    public int[] receive() throws IOException {
        if (in.readByte() != 5) throw new IOException("bad start byte");
        int[] body = new int[in.readUnsignedByte()];
        for (int i = 0; i < body.length; i++) body[i] = in.readUnsignedByte();
        if (in.readByte() != 6) throw new IOException("bad end byte");
        return body;
    }

    public void close() {
        try { socket.close(); } catch (IOException e) { }
    }
}
