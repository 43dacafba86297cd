/* Checks a square's four sides, and not what is inside. */
#include <stdio.h>
char s[1002][1002];
short west[1002][1002], north[1002][1002];
int main(void) {
    int h, w, side = 0;
    scanf("%d%d", &h, &w);
    for (int r = 1; r <= h; r++) {
        scanf("%s", &s[r][1]);
        for (int c = 1; c <= w; c++) {
            if (s[r][c] == '0') continue;
            west[r][c] = west[r][c - 1] + 1, north[r][c] = north[r - 1][c] + 1;
            for (int k = side + 1; k <= west[r][c] && k <= north[r][c]; k++)
                if (west[r - k + 1][c] >= k && north[r][c - k + 1] >= k) side = k;
        }
    }
    printf("%d", side * side);
}
