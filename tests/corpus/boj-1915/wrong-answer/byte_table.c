/* Keeps sides in bytes, which overflow past 255. */
#include <stdio.h>
unsigned char d[1001][1001];
char line[1002];
int main(void) {
    int n, m, best = 0;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n && scanf("%s", line + 1); i++)
        for (int j = 1; j <= m; j++) {
            int least = d[i - 1][j] < d[i][j - 1] ? d[i - 1][j] : d[i][j - 1];
            if (d[i - 1][j - 1] < least) least = d[i - 1][j - 1];
            if (line[j] == '1') d[i][j] = least + 1;
            if (d[i][j] > best) best = d[i][j];
        }
    printf("%d\n", best * best);
}
