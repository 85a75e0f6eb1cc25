import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.PriorityQueue;

/** A made-up sample solver: java Solver FILE. */
public final class Solver {
    private static int size;

    private Solver() {}

    private static final class Node implements Comparable<Node> {
        final int[] tiles;
        final int blank;
        final Node previous;
        final int moves;
        int manhattan;

        Node(int[] tiles, int blank, Node previous) {
            this.tiles = tiles;
            this.blank = blank;
            this.previous = previous;
            moves = previous == null ? 0 : previous.moves + 1;
            for (int at = 0; at < tiles.length; at++) {
                manhattan += at == blank ? 0 : distance(at, tiles[at] - 1);
            }
        }

        @Override
        public int compareTo(Node other) {
            return moves + manhattan - other.moves - other.manhattan;
        }
    }

    private static int distance(int from, int to) {
        return Math.abs(from / size - to / size) + Math.abs(from % size - to % size);
    }

    private static boolean isSolvable(Node start) {
        int inversions = 0;
        for (int at = 0; at < start.tiles.length; at++) {
            for (int later = at + 1; later < start.tiles.length; later++) {
                inversions += later != start.blank && start.tiles[later] < start.tiles[at] ? 1 : 0;
            }
        }
        return size % 2 == 1 ? inversions % 2 == 0 : (inversions + start.blank / size) % 2 == 1;
    }

    private static Node solve(Node start) {
        PriorityQueue<Node> queue = new PriorityQueue<>();
        Node node = start;
        for (; node.manhattan > 0; node = queue.remove()) {
            for (int at = 0; at < node.tiles.length; at++) {
                if (distance(at, node.blank) == 1 && (node.previous == null || at != node.previous.blank)) {
                    int[] tiles = node.tiles.clone();
                    tiles[node.blank] = tiles[at];
                    tiles[at] = 0;
                    queue.add(new Node(tiles, at, node));
                }
            }
        }
        return node;
    }

    private static void print(Node node) {
        if (node.previous != null) {
            print(node.previous);
        }
        System.out.println(size);
        for (int at = 0; at < node.tiles.length; at++) {
            System.out.printf(at % size == size - 1 ? "%2d %n" : "%2d ", node.tiles[at]);
        }
        System.out.println();
    }

    public static void main(String[] args) throws IOException {
        String[] words = new String(Files.readAllBytes(Paths.get(args[0]))).trim().split("\\s+");
        size = Integer.parseInt(words[0]);
        int[] tiles = new int[size * size];
        int blank = 0;
        for (int at = 0; at < tiles.length; at++) {
            tiles[at] = Integer.parseInt(words[at + 1]);
            blank = tiles[at] == 0 ? at : blank;
        }
        Node start = new Node(tiles, blank, null);
        if (!isSolvable(start)) {
            System.out.println("No solution possible");
            return;
        }
        Node goal = solve(start);
        System.out.printf("Minimum number of moves = %d%n", goal.moves);
        print(goal);
    }
}
