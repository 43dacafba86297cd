// A typedef, a helper of the same name, and a main that only tries a sample.
#include <algorithm>
#include <cstdio>
#include <vector>
using Board = std::vector<std::vector<int>>;
int solution(int a, int b, int c) { return 1 + std::min({a, b, c}); }
int solution(Board &board, int side = 0) {
    for (size_t y = 0; y < board.size(); y++)
        for (size_t x = 0; x < board[y].size(); x++) {
            if (x && y && board[y][x]) board[y][x] = solution(board[y - 1][x], board[y][x - 1], board[y - 1][x - 1]);
            side = std::max(side, board[y][x]);
        }
    return side * side;
}
int main() {
    Board sample{{1}};
    std::printf("%d\n", solution(sample));
}
