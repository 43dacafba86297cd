# Tries columns from the right, so its completions differ from the reference's.
def lines(row, column):
    return 1 << column | 1 << 30 + row + column | 1 << 100 + row - column


def fill(row, taken):
    if row == n:
        return True
    if queens[row]:
        return fill(row + 1, taken)
    for column, mask in options[row]:
        if not taken & mask and fill(row + 1, taken | mask):
            queens[row] = column
            return True
    return False


n = int(input())
queens = list(map(int, input().split()))
options = [[(c, lines(r, c)) for c in range(n, 0, -1)] for r in range(n)]
print(*(queens if fill(0, sum(lines(r, c) for r, c in enumerate(queens) if c)) else [-1]))
