/* The function as C declares it. */
#include <stddef.h>
#define MIN(a, b) ((a) < (b) ? (a) : (b))
int solution(int **board, size_t rows, size_t cols) {
    int side = 0;
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < cols; j++) {
            if (i && j && board[i][j]) board[i][j] += MIN(board[i - 1][j - 1], MIN(board[i - 1][j], board[i][j - 1]));
            if (board[i][j] > side) side = board[i][j];
        }
    return side * side;
}
