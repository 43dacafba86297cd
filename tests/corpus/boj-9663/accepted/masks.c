/* Three bit masks. */
#include <stdio.h>
int count(int open, int left, int right) {
    int total = !open;
    for (int safe = open & ~left & ~right, bit; (bit = safe & -safe); safe -= bit)
        total += count(open - bit, (left | bit) << 1, (right | bit) >> 1);
    return total;
}
int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d\n", count((1 << n) - 1, 0, 0));
}
