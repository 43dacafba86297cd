/* Calls solution(board, rows, columns). */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define main unused_main
#include "main.c"
#undef main

int main(void) {
    FILE *gw_file = fopen("gridwright.in", "r");
    fseek(gw_file, 0, SEEK_END);
    size_t gw_room = ftell(gw_file), gw_rows = 0, gw_count = 0;
    rewind(gw_file);
    int *gw_cells = malloc(gw_room * sizeof(int)), **gw_board = malloc(gw_room * sizeof(int *));
    for (int gw_byte, gw_last = 0; (gw_byte = getc(gw_file)) != EOF; gw_last = gw_byte) {
        if (gw_byte != '0' && gw_byte != '1') continue;
        if (gw_last == '[') gw_board[gw_rows++] = gw_cells + gw_count;
        gw_cells[gw_count++] = gw_byte - '0';
    }
    long long gw_result = solution(gw_board, gw_rows, gw_count / gw_rows);
    fprintf(fopen("gridwright.out", "w"), "%lld\n", gw_result);
    return 0;
}
