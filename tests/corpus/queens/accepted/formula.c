/* Another construction, so its placements differ from the reference's. */
#include <stdio.h>
int main(void) {
    int n;
    scanf("%d", &n);
    int m = n - n % 2, half = m / 2;
    for (int i = 1; i <= m; i++) {
        int j = i <= half ? i : m + 1 - i, shifted = (2 * (j - 1) + half - 1) % m;
        if (m % 6 != 2) printf("%d\n", i <= half ? 2 * i : 2 * (i - half) - 1);
        else printf("%d\n", i <= half ? 1 + shifted : m - shifted);
    }
    if (n % 2) printf("%d\n", n);
}
