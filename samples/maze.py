# A solution to the maze with a common mistake: a stack where a queue belongs.
n, m = map(int, input().split())
maze = [input() for _ in range(n)]
steps = {(0, 0): 1}
todo = [(0, 0)]
while todo:
    y, x = todo.pop()
    for b, a in (y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x):
        if 0 <= b < n and 0 <= a < m and maze[b][a] == "1" and (b, a) not in steps:
            steps[b, a] = steps[y, x] + 1
            todo.append((b, a))
print(steps[n - 1, m - 1])
