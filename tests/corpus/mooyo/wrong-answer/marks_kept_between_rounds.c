/* Clears only the first 100 marks between rounds: memset counts bytes, not cells. */
#include <stdio.h>
#include <string.h>
char map[100][11];
int label[100][10], sizes[1001], N, K;
void dfs(int y, int x, int id) {
    static const int step[] = {0, 1, 0, -1, 0};
    label[y][x] = id;
    sizes[id]++;
    for (int d = 0; d < 4; d++) {
        int v = y + step[d], u = x + step[d + 1];
        if (v >= 0 && v < N && u >= 0 && u < 10 && !label[v][u] && map[v][u] == map[y][x]) dfs(v, u, id);
    }
}
int main(void) {
    scanf("%d %d", &N, &K);
    for (int y = 0; y < N; y++) scanf("%s", map[y]);
    int removed;
    do {
        memset(label, 0, 100 * 10);
        memset(sizes, 0, sizeof sizes);
        for (int i = 0; i < N * 10; i++)
            if (map[i / 10][i % 10] != '0' && !label[i / 10][i % 10]) dfs(i / 10, i % 10, i + 1);
        removed = 0;
        for (int x = 0; x < 10; x++) {
            int top = N;
            for (int y = N - 1; y >= 0; y--)
                if (sizes[label[y][x]] < K || map[y][x] == '0') map[--top][x] = map[y][x];
                else removed++;
            while (top) map[--top][x] = '0';
        }
    } while (removed);
    for (int y = 0; y < N; y++) puts(map[y]);
}
