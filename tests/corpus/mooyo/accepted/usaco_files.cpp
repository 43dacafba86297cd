// Reads and writes files, as USACO asks.
#include <cstdio>
int n, k;
char g[105][12];
bool seen[105][12];
int fill(int r, int c, char colour, bool erase) {
    if (r < 0 || r >= n || c < 0 || c > 9 || g[r][c] != colour) return 0;
    if (!erase && seen[r][c]) return 0;
    seen[r][c] = true;
    if (erase) g[r][c] = '0';
    return 1 + fill(r + 1, c, colour, erase) + fill(r - 1, c, colour, erase) +
           fill(r, c + 1, colour, erase) + fill(r, c - 1, colour, erase);
}
int main() {
    freopen("mooyomooyo.in", "r", stdin);
    freopen("mooyomooyo.out", "w", stdout);
    scanf("%d %d", &n, &k);
    for (int r = 0; r < n; r++) scanf("%s", g[r]);
    for (bool popped = true; popped;) {
        popped = false;
        for (auto &row : seen) for (bool &cell : row) cell = false;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < 10; c++)
                if (g[r][c] != '0' && fill(r, c, g[r][c], false) >= k) popped = fill(r, c, g[r][c], true);
        for (int c = 0; c < 10; c++)
            for (int r = n - 1, to = n - 1; r >= 0; r--) {
                char cell = g[r][c];
                g[r][c] = '0';
                if (cell != '0') g[to--][c] = cell;
            }
    }
    for (int r = 0; r < n; r++) puts(g[r]);
}
