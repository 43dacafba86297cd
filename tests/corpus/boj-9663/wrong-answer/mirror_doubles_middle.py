# Doubles the left half of the first row, and the middle column with it.
def ways(queens):
    row = len(queens)
    if row == n:
        return 1
    safe = (
        c for c in range(n) if all(c != q and abs(c - q) != row - r for r, q in enumerate(queens))
    )
    return sum(ways([*queens, c]) for c in safe)


n = int(input())
print(1 if n == 1 else 2 * sum(ways([c]) for c in range((n + 1) // 2)))
