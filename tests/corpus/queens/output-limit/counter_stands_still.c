/* The loop over the odd columns steps the wrong variable. */
#include <stdio.h>
int main(void) {
    unsigned n, i, j;
    scanf("%u", &n);
    for (i = 2; i <= n; i += 2) printf("%u\n", i);
    for (j = 1; j <= n; i += 2) printf("%u\n", j);
}
