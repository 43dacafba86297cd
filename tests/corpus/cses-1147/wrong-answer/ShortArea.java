// Keeps the area in a short.
import java.io.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        int[] up = new int[Integer.parseInt(reader.readLine().split(" ")[1])];
        short best = 0;
        for (String line; (line = reader.readLine()) != null; )
            for (int x = 0; x < up.length; x++) {
                up[x] = line.charAt(x) == '.' ? up[x] + 1 : 0;
                for (int from = x, low = up[x]; from >= 0 && low > 0; from--) {
                    low = Math.min(low, up[from]);
                    short area = (short) (low * (x - from + 1));
                    if (area > best) best = area;
                }
            }
        System.out.println(best);
    }
}
