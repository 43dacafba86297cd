# As LeetCode takes it: no imports, and a recursion as deep as the island is large.
class Solution:
    def numIslands(self, grid: List[List[str]]) -> int:
        def sink(y, x):
            if not (0 <= y < len(grid) and 0 <= x < len(grid[0])) or grid[y][x] == "0":
                return 0
            grid[y][x] = "0"
            for dy, dx in (0, 1), (1, 0), (0, -1), (-1, 0):
                sink(y + dy, x + dx)
            return 1

        return sum(sink(y, x) for y, x in product(range(len(grid)), range(len(grid[0]))))
