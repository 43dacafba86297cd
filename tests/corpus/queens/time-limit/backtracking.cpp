// Backtracking cannot reach N = 213.
#include <cstdio>
int n, at[100000];
bool column[100000], down[200000], up[200000];
bool place(int r) {
    if (r == n) return true;
    for (int c = 0; c < n; c++) {
        if (column[c] || down[r + c] || up[r - c + n]) continue;
        column[c] = down[r + c] = up[r - c + n] = true;
        at[r] = c + 1;
        if (place(r + 1)) return true;
        column[c] = down[r + c] = up[r - c + n] = false;
    }
    return false;
}
int main() {
    scanf("%d", &n);
    place(0);
    for (int r = 0; r < n; r++) printf("%d\n", at[r]);
}
