// Stretches each bar to the right, but not to the left.
#include <cstdio>
int height[1001];
char row[1001];
int main() {
    int n, m, answer = 0;
    for (scanf("%d%d", &n, &m); n--;) {
        scanf("%s", row);
        for (int j = 0; j < m; j++) height[j] = row[j] == '*' ? 0 : height[j] + 1;
        for (int j = 0, end; j < m; j++) {
            for (end = j; end < m && height[end] >= height[j];) end++;
            if (height[j] * (end - j) > answer) answer = height[j] * (end - j);
        }
    }
    printf("%d\n", answer);
}
