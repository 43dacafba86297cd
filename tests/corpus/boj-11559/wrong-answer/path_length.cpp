// Measures the longest path from a cell, so a T of four is missed.
#include <algorithm>
#include <iostream>
using namespace std;
string s[12];
const int dy[] = {0, 1, 0, -1}, dx[] = {1, 0, -1, 0};
bool is(int y, int x, char c) { return y >= 0 && y < 12 && x >= 0 && x < 6 && s[y][x] == c; }
bool path(int y, int x, char c, int more) {
    if (!is(y, x, c)) return false;
    s[y][x] = '-';
    bool found = more == 0;
    for (int d = 0; d < 4 && !found; d++) found = path(y + dy[d], x + dx[d], c, more - 1);
    s[y][x] = c;
    return found;
}
void wipe(int y, int x, char c) {
    if (!is(y, x, c)) return;
    s[y][x] = '.';
    for (int d = 0; d < 4; d++) wipe(y + dy[d], x + dx[d], c);
}
int main() {
    for (string &row : s) cin >> row;
    int combo = -1;
    for (bool hit = true; hit; combo++) {
        hit = false;
        for (int i = 0; i < 72; i++)
            if (char c = s[i / 6][i % 6]; c != '.' && path(i / 6, i % 6, c, 3)) wipe(i / 6, i % 6, c), hit = true;
        for (int i = 0; i < 12 * 66; i++)
            if (int y = i % 66 / 6, x = i % 6; s[y + 1][x] == '.') swap(s[y][x], s[y + 1][x]);
    }
    cout << combo;
}
