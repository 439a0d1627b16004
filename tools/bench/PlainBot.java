import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Plays one game at random, with a ship at the start of each of the first rows, and exits. */
public class PlainBot {
  static final int START = 5, END = 6, CLIENT = 8, FIRE = 10, MISS = 12, HIT = 13, SUNK = 14;
  static final int DESTROYED_FLEET = 15;
  static final int[] CODES = {20, 19, 18, 17, 16, 16}, LENGTHS = {5, 4, 4, 3, 2, 2};

  static final int[] hits = new int[CODES.length];
  static final List<Integer> untried = new ArrayList<>();
  static int afloat = CODES.length;
  static DataInputStream in;
  static OutputStream out;

  static void send(int... body) throws IOException {
    byte[] frame = new byte[body.length + 3];
    frame[0] = START;
    frame[1] = (byte) body.length;
    for (int i = 0; i < body.length; i++) frame[i + 2] = (byte) body[i];
    frame[frame.length - 1] = END;
    out.write(frame);
  }

  static byte[] receive() throws IOException {
    in.readByte();
    byte[] body = new byte[in.readUnsignedByte()];
    in.readFully(body);
    in.readByte();
    return body;
  }

  static int[] answer(int x, int y) {
    if (y >= LENGTHS.length || x >= LENGTHS[y]) return new int[] {MISS, x, y};
    hits[y]++;
    if (hits[y] < LENGTHS[y]) return new int[] {HIT, x, y};
    afloat--;
    return new int[] {afloat > 0 ? SUNK : DESTROYED_FLEET, x, y, CODES[y], 0, LENGTHS[y] - 1, y, y};
  }

  static int defend() throws IOException {
    byte[] shot = receive();
    int[] answer = answer(shot[1], shot[2]);
    send(answer);
    return answer[0];
  }

  static int attack() throws IOException {
    int cell = untried.remove(untried.size() - 1);
    send(FIRE, cell % 10, cell / 10);
    return receive()[0];
  }

  public static void main(String[] args) throws IOException {
    for (int cell = 0; cell < 100; cell++) untried.add(cell);
    Collections.shuffle(untried);
    try (Socket socket = new Socket(args[0], Integer.parseInt(args[1]))) {
      socket.setTcpNoDelay(true);
      in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
      out = socket.getOutputStream();
      boolean ourTurn = receive()[1] == CLIENT;
      while ((ourTurn ? attack() : defend()) != DESTROYED_FLEET) ourTurn = !ourTurn;
    }
  }
}
