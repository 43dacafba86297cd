// Counts a group in a byte, which overflows past 127 cells.
import java.util.Scanner;

class ByteCounter {
    static char[][] map;

    static byte paint(int r, int c, char from, char to) {
        if (r < 0 || c < 0 || r >= map.length || c >= 10 || map[r][c] != from) return 0;
        map[r][c] = to;
        byte count = 1;
        for (int d = -1; d <= 1; d += 2) count += paint(r + d, c, from, to) + paint(r, c + d, from, to);
        return count;
    }

    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        map = new char[scanner.nextInt()][];
        int k = scanner.nextInt(), pops = 1;
        for (int r = 0; r < map.length; r++) map[r] = scanner.next().toCharArray();
        while (pops > 0) {
            pops = 0;
            for (int i = 0; i < map.length * 10; i++) {
                char colour = map[i / 10][i % 10];
                if (colour == '0') continue;
                boolean big = paint(i / 10, i % 10, colour, '#') >= k;
                paint(i / 10, i % 10, '#', big ? '0' : colour);
                if (big) pops++;
            }
            for (int i = 10; i < map.length * 10; i++)
                for (int r = i / 10, c = i % 10; r > 0 && map[r][c] == '0'; r--) {
                    map[r][c] = map[r - 1][c];
                    map[r - 1][c] = '0';
                }
        }
        for (char[] row : map) System.out.println(row);
    }
}
