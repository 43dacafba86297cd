// As LeetCode takes it: no imports, and a count kept in a static field.
class Solution {
    static int islands;

    public int numIslands(char[][] grid) {
        Deque<int[]> todo = new ArrayDeque<>();
        for (int y = 0; y < grid.length; y++)
            for (int x = 0; x < grid[0].length; x++) {
                if (grid[y][x] == '1') islands++;
                for (todo.push(new int[] {y, x}); !todo.isEmpty(); ) {
                    int[] at = todo.pop();
                    if (at[0] < 0 || at[1] < 0 || at[0] == grid.length || at[1] == grid[0].length) continue;
                    if (grid[at[0]][at[1]] == '0') continue;
                    grid[at[0]][at[1]] = '0';
                    for (int d = -1; d < 2; d += 2) {
                        todo.push(new int[] {at[0] + d, at[1]});
                        todo.push(new int[] {at[0], at[1] + d});
                    }
                }
            }
        return islands;
    }
}
