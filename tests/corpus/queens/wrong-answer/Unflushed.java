// Never flushes its writer, so the end of the output is lost.
import java.io.PrintWriter;
import java.util.Scanner;

public class Unflushed {
    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt(), m = n / 2 * 2;
        PrintWriter out = new PrintWriter(System.out);
        for (int row = 0; row < m; row++) {
            int near = (2 * Math.min(row, m - 1 - row) + m / 2 - 1) % m;
            if (m % 6 == 2) out.println(row < m / 2 ? near + 1 : m - near);
            else out.println((2 * row + 2) % (m + 1));
        }
        if (m < n) out.println(n);
    }
}
