package uni.ships;

import java.awt.Point;
import java.util.*;

public class Fleet {
    public static class Vessel {
        int code, damage;
        List<Point> squares = new ArrayList<>();
    }

    final List<Vessel> vessels = new ArrayList<>();
    final Set<Point> attacked = new HashSet<>();

    Vessel find(Point p) {
        for (Vessel v : vessels) if (v.squares.contains(p)) return v;
        return null;
    }

    boolean add(int code, int length, int col, int row, boolean vertical) {
        Vessel v = new Vessel();
        v.code = code;
        for (int i = 0; i < length; i++) {
            Point p = vertical ? new Point(col, row + i) : new Point(col + i, row);
            if (p.x > 9 || p.y > 9 || find(p) != null) return false;
            v.squares.add(p);
        }
        return vessels.add(v);
    }

    long count(int code) { return vessels.stream().filter(v -> v.code == code).count(); }

    boolean allSunk() { return vessels.stream().allMatch(v -> v.damage == v.squares.size()); }
}
