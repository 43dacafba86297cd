# A bare function, which changes the board and prints when it is imported.
def solution(board):
    for y in range(1, len(board)):
        for x in range(1, len(board[0])):
            if board[y][x]:
                board[y][x] = 1 + min(board[y - 1][x], board[y][x - 1], board[y - 1][x - 1])
    return max(map(max, board)) ** 2


print(solution([[0, 0, 1, 1], [1, 1, 1, 1]]))
