/* A cell falls by one row a round, however deep the gap. */
#include <stdio.h>
char f[14][9];
int mark(int y, int x, char from, char to) {
    if (f[y][x] != from) return 0;
    f[y][x] = to;
    return 1 + mark(y - 1, x, from, to) + mark(y + 1, x, from, to) + mark(y, x - 1, from, to) + mark(y, x + 1, from, to);
}
int main(void) {
    for (int y = 1; y <= 12; y++) scanf("%s", f[y] + 1);
    for (int chain = 0;; chain++) {
        int any = 0;
        for (int y = 1; y <= 12; y++)
            for (int x = 1; x <= 6; x++) {
                char c = f[y][x];
                if (c == '.') continue;
                int big = mark(y, x, c, '?') >= 4;
                mark(y, x, '?', big ? '.' : c);
                any |= big;
            }
        if (!any) return printf("%d\n", chain) < 0;
        for (int y = 12; y > 1; y--)
            for (int x = 1; x <= 6; x++)
                if (f[y][x] == '.') f[y][x] = f[y - 1][x], f[y - 1][x] = '.';
    }
}
