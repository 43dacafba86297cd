# The search counts a cell only when it arrives from a neighbour, so a lone cell counts 0.
n, k = map(int, input().split())
a = [list(input()) for _ in range(n)]
changed = True
while changed:
    changed = False
    for i in range(n):
        for j in range(10):
            found, todo = set(), [(i, j)] if a[i][j] != "0" else []
            while todo:
                r, c = todo.pop()
                for p, q in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                    if 0 <= p < n and 0 <= q < 10 and a[p][q] == a[i][j] and (p, q) not in found:
                        found.add((p, q))
                        todo.append((p, q))
            if len(found) >= k:
                changed = True
                for r, c in found:
                    a[r][c] = "0"
    a = [list(row) for row in zip(*(sorted(col, key=lambda v: v != "0") for col in zip(*a)))]
print("\n".join(map("".join, a)))
