# A recursive flood fill overflows the stack when one group fills the board.
def visit(r, c, colour, group):
    if 0 <= r < height and 0 <= c < 10 and (r, c) not in visited and grid[r][c] == colour:
        visited.add((r, c))
        group.append((r, c))
        for dr, dc in (0, 1), (0, -1), (1, 0), (-1, 0):
            visit(r + dr, c + dc, colour, group)
    return group


height, least = map(int, input().split())
grid = [[int(ch) for ch in input()] for _ in range(height)]
while True:
    visited = set()
    groups = [visit(r, c, grid[r][c], []) for r in range(height) for c in range(10) if grid[r][c]]
    doomed = sorted(cell for group in groups if len(group) >= least for cell in group)
    if not doomed:
        break
    for r, c in doomed:
        for above in range(r, -1, -1):
            grid[above][c] = grid[above - 1][c] if above else 0
for line in grid:
    print(*line, sep="")
