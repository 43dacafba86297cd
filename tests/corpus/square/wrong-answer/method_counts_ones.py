class Solution:
    def solution(self, board):
        side = int(sum(map(sum, board)) ** 0.5)
        return side * side
