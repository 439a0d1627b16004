package battleship;

public class Ship {
    final String name;
    final int code, size;
    int x1, y1, x2, y2, hits;

    Ship(String name, int code, int size) {
        this.name = name;
        this.code = code;
        this.size = size;
    }

    boolean isSunk() { return hits == size; }
}
