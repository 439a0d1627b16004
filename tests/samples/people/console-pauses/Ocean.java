import java.awt.Rectangle;
import java.util.*;

public class Ocean {
    public static final String[] NAMES = {"Tug", "Submarine", "Cruiser", "Destroyer", "Aircraft Carrier"};
    public static final int[] LENGTHS = {2, 3, 4, 4, 5};

    static class Ship { int type, hits; Rectangle area; }

    private final List<Ship> ships = new ArrayList<>();
    public final boolean[][] shot = new boolean[10][10];
    private int sunk;

    private Ship at(int x, int y) {
        for (Ship s : ships) if (s.area.contains(x, y)) return s;
        return null;
    }

    public boolean hasShip(int x, int y) { return at(x, y) != null; }

    public int count(int type) {
        int n = 0;
        for (Ship s : ships) if (s.type == type) n++;
        return n;
    }

    public boolean add(int type, int x, int y, boolean across) {
        Ship n = new Ship();
        n.type = type;
        n.area = new Rectangle(x, y, across ? LENGTHS[type] : 1, across ? 1 : LENGTHS[type]);
        if (!new Rectangle(0, 0, 10, 10).contains(n.area)) return false;
        for (Ship s : ships) if (s.area.intersects(n.area)) return false;
        return ships.add(n);
    }

    public void addRandom(int type) {
        Random r = new Random();
        while (!add(type, r.nextInt(10), r.nextInt(10), r.nextBoolean())) { }
    }

    /** Gives the reply to a shot. */
    public int[] fireAt(int x, int y) {
        if (shot[x][y]) return new int[] {11, x, y};
        shot[x][y] = true;
        Ship s = at(x, y);
        if (s == null) return new int[] {12, x, y};
        if (++s.hits < LENGTHS[s.type]) return new int[] {13, x, y};
        sunk++;
        Rectangle a = s.area;
        return new int[] {sunk == ships.size() ? 15 : 14, x, y, 16 + s.type, a.x, a.y, a.x + a.width - 1, a.y + a.height - 1};
    }
}
