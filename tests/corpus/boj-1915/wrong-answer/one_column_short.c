/* Counts columns from 1 in rows of 1000, so the last cell of a full row is the next row's margin. */
#include <stdio.h>
#define MIN(a, b) ((a) < (b) ? (a) : (b))
int sides[1002 * 1000];
char row[1002];
int main(void) {
    int n, m, best = 0;
    scanf("%d %d", &n, &m);
    for (int y = 1; y <= n && scanf("%s", row + 1); y++)
        for (int x = 1; x <= m; x++) {
            int *at = sides + 1000 * y + x;
            if (row[x] == '1') *at = 1 + MIN(at[-1], MIN(at[-1000], at[-1001]));
            if (*at > best) best = *at;
        }
    printf("%d\n", best * best);
}
