/* As Programmers declares it in C: every array comes with its sizes. */
int solution(int **board, size_t rows, size_t columns, int moves[], size_t count) {
    int basket[1001] = {0}, top = 0, gone = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t y = 0; y < rows; y++) {
            int *doll = &board[y][moves[i] - 1];
            if (!*doll) continue;
            if (basket[top] == *doll) top--, gone += 2;
            else basket[++top] = *doll;
            *doll = 0;
            break;
        }
    return gone;
}
