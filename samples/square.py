# A solution to `square` with a common mistake. `gridwright judge test` finds it.
def solution(board):
    side = board[0][0]
    for i in range(1, len(board)):
        for j in range(1, len(board[i])):
            if board[i][j] == 1:
                board[i][j] += min(board[i - 1][j - 1], board[i - 1][j], board[i][j - 1])
                side = max(side, board[i][j])
    return side * side
