/* Empty cells form groups too, so the loop never ends. */
#include <stdio.h>
#include <string.h>
int n, k, group[1000], size;
char a[1001], used[1000];
void grow(int i, char colour) {
    if (i < 0 || i >= 10 * n || used[i] || a[i] != colour) return;
    used[i] = 1;
    group[size++] = i;
    grow(i - 10, colour);
    grow(i + 10, colour);
    if (i % 10 != 0) grow(i - 1, colour);
    if (i % 10 != 9) grow(i + 1, colour);
}
int main(void) {
    scanf("%d%d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%s", a + 10 * i);
    for (int go = 1; go;) {
        go = 0;
        memset(used, 0, sizeof used);
        for (int i = 0; i < 10 * n; i++) {
            size = 0;
            grow(i, a[i]);
            if (size >= k) for (go = 1; size;) a[group[--size]] = '0';
        }
        for (int pass = 0; pass < n; pass++)
            for (int i = 10; i < 10 * n; i++)
                if (a[i] == '0') a[i] = a[i - 10], a[i - 10] = '0';
    }
    for (int i = 0; i < n; i++) printf("%.10s\n", a + 10 * i);
}
