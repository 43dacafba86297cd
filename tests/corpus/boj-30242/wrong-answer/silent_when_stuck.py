# Forgets to print -1.
import sys


def extend(board):
    if 0 not in board:
        print(*board)
        sys.exit()
    y = board.index(0)
    for x in range(1, len(board) + 1):
        if all(abs(x - c) not in (0, abs(y - r)) for r, c in enumerate(board) if c):
            extend([*board[:y], x, *board[y + 1 :]])


input()
extend([int(word) for word in input().split()])
