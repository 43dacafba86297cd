// Takes an empty column after a filled one for the end of the pile.
#include <iostream>
#include <string>
std::string col[6];
int flood(unsigned x, unsigned y, char want, char put) {
    if (x > 5 || y >= col[x].size() || col[x][y] != want) return 0;
    col[x][y] = put;
    int n = 1;
    for (int d : {1, -1}) n += flood(x + d, y, want, put) + flood(x, y + d, want, put);
    return n;
}
int main() {
    char c;
    for (int i = 0; std::cin >> c; i++)
        if (c != '.') col[i % 6].insert(0, 1, c);
    for (int rounds = 0;; rounds++) {
        int gone = 0;
        for (int x = 0; x < 6 && !(x && col[x].empty() && !col[x - 1].empty()); x++)
            for (unsigned y = 0; y < col[x].size(); y++)
                if ((c = col[x][y]) != 'x') flood(x, y, '#', flood(x, y, c, '#') > 3 ? 'x' : c);
        for (auto &s : col)
            for (size_t at; (at = s.find('x')) != s.npos; gone++) s.erase(at, 1);
        if (!gone) return !(std::cout << rounds);
    }
}
