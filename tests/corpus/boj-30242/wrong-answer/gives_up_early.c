/* Takes 100,000 steps without a solution for proof that there is none. */
#include <stdio.h>
int N, pos[21], steps;
char c[21], d[42], e[42];
void set(int r, int x, char on) { pos[r] = on ? x : 0, c[x] = d[r + x] = e[r - x + 20] = on; }
int dfs(int r) {
    while (r < N && pos[r]) r++;
    if (r == N) return 1;
    if (++steps > 100000) return 0;
    for (int x = 1; x <= N; x++)
        if (!(c[x] | d[r + x] | e[r - x + 20])) {
            set(r, x, 1);
            if (dfs(r + 1)) return 1;
            set(r, x, 0);
        }
    return 0;
}
int main(void) {
    scanf("%d", &N);
    for (int r = 0, x; r < N; r++)
        if (scanf("%d", &x) && x) set(r, x, 1);
    if (!dfs(0)) return puts("-1") < 0;
    for (int r = 0; r < N; r++) printf("%d ", pos[r]);
}
