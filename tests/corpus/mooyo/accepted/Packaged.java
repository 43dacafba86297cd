// Has a package line, and a class that is named after neither Main nor the file.
package study.week3;

import java.util.*;

public class Boj16768 {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), k = in.nextInt();
        StringBuilder all = new StringBuilder();
        for (int i = 0; i < n; i++) all.append(in.next());
        char[] cells = all.toString().toCharArray();
        for (boolean again = true; again; ) {
            again = false;
            Sets sets = new Sets(cells.length);
            for (int i = 0; i < cells.length; i++) {
                if (i % 10 > 0 && cells[i] == cells[i - 1]) sets.join(i, i - 1);
                if (i >= 10 && cells[i] == cells[i - 10]) sets.join(i, i - 10);
            }
            for (int i = 0; i < cells.length; i++) {
                if (cells[i] == '0' || sets.size[sets.find(i)] < k) continue;
                again = true;
                for (int j = i; j >= 0; j -= 10) cells[j] = j >= 10 ? cells[j - 10] : '0';
            }
        }
        for (int i = 0; i < n; i++) System.out.println(new String(cells, 10 * i, 10));
    }
}

class Sets {
    int[] parent, size;

    Sets(int n) {
        parent = new int[n];
        size = new int[n];
        for (int i = 0; i < n; i++) size[parent[i] = i] = 1;
    }

    int find(int i) {
        return parent[i] == i ? i : (parent[i] = find(parent[i]));
    }

    void join(int a, int b) {
        a = find(a);
        b = find(b);
        if (a != b) size[parent[a] = b] += size[a];
    }
}
