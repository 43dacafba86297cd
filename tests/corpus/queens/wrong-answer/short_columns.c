/* Keeps columns in 16 bits. */
#include <stdio.h>
unsigned short out[100000];
int main(void) {
    int n, len = 0;
    scanf("%d", &n);
    int r = n % 6;
    for (int c = r == 3 ? 4 : 2; c <= n; c += 2) out[len++] = c;
    if (r == 3) out[len++] = 2;
    if (r == 2) out[len++] = 3, out[len++] = 1;
    for (int c = r == 2 ? 7 : r == 3 ? 5 : 1; c <= n; c += 2) out[len++] = c;
    if (r == 2) out[len++] = 5;
    if (r == 3) out[len++] = 1, out[len++] = 3;
    for (int i = 0; i < len; i++) printf("%d\n", out[i]);
}
