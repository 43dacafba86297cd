// The arrays of diagonals have room for N, where 2N - 1 are needed.
public class Main {
    static int n;
    static boolean[] file = new boolean[15], rising = new boolean[15], falling = new boolean[15];

    static int search(int r) {
        int found = r == n ? 1 : 0;
        for (int c = 0; c < n && r < n; c++) {
            if (file[c] || rising[r + c] || falling[r - c + n - 1]) continue;
            file[c] = rising[r + c] = falling[r - c + n - 1] = true;
            found += search(r + 1);
            file[c] = rising[r + c] = falling[r - c + n - 1] = false;
        }
        return found;
    }

    public static void main(String[] args) {
        n = new java.util.Scanner(System.in).nextInt();
        System.out.println(search(0));
    }
}
