/* A right solution to the maze: breadth-first search. */
#include <stdio.h>
char maze[102][103];
int steps[102][102], queue[10000][2], dy[] = {0, 1, 0, -1}, dx[] = {1, 0, -1, 0};
int main(void) {
    int n, m, end = 1;
    scanf("%d %d", &n, &m);
    for (int y = 1; y <= n; y++) scanf("%s", maze[y] + 1);
    queue[0][0] = queue[0][1] = steps[1][1] = 1;
    for (int at = 0; at < end; at++)
        for (int d = 0; d < 4; d++) {
            int y = queue[at][0] + dy[d], x = queue[at][1] + dx[d];
            if (maze[y][x] != '1' || steps[y][x]) continue;
            steps[y][x] = steps[queue[at][0]][queue[at][1]] + 1;
            queue[end][0] = y, queue[end++][1] = x;
        }
    printf("%d\n", steps[n][m]);
}
