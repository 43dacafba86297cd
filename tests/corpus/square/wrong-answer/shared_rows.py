# The rows of the table are all one list.
def solution(board):
    table = [[0] * (len(board[0]) + 1)] * (len(board) + 1)
    side = 0
    for r, row in enumerate(board):
        for c, cell in enumerate(row):
            table[r + 1][c + 1] = cell and min(table[r][c], table[r][c + 1], table[r + 1][c]) + 1
            side = max(side, table[r + 1][c + 1])
    return side**2
