# Keeps each column as a stack, and ends its lines with a space.
n, k = map(int, input().split())
rows = [input() for _ in range(n)]
stacks = [[row[x] for row in reversed(rows) if row[x] != "0"] for x in range(10)]
while True:
    left = {(x, y): c for x, stack in enumerate(stacks) for y, c in enumerate(stack)}
    gone = set()
    while left:
        start, colour = left.popitem()
        group = [start]
        for x, y in group:
            for near in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if left.get(near) == colour:
                    del left[near]
                    group.append(near)
        if len(group) >= k:
            gone.update(group)
    if not gone:
        break
    stacks = [[c for y, c in enumerate(s) if (x, y) not in gone] for x, s in enumerate(stacks)]
for y in reversed(range(n)):
    print("".join(s[y] if y < len(s) else "0" for s in stacks), "")
