// Lets the rest fall after each group, where all groups should pop first.
#include <iostream>
#include <set>
#include <string>
#include <vector>
using namespace std;
int n;
size_t k;
vector<string> b;
void collect(int y, int x, char c, set<pair<int, int>> &s) {
    if (y < 0 || x < 0 || y == n || x == 10 || b[y][x] != c || !s.insert({y, x}).second) return;
    for (int d : {-1, 1}) collect(y + d, x, c, s), collect(y, x + d, c, s);
}
bool pop_one() {
    for (int y = 0; y < n; y++)
        for (int x = 0; x < 10; x++) {
            set<pair<int, int>> s;
            if (b[y][x] != '0') collect(y, x, b[y][x], s);
            if (s.size() < k) continue;
            for (auto [row, col] : s)
                for (int i = row; i >= 0; i--) b[i][col] = i ? b[i - 1][col] : '0';
            return true;
        }
    return false;
}
int main() {
    cin >> n >> k;
    b.resize(n);
    for (auto &row : b) cin >> row;
    while (pop_one()) {}
    for (auto &row : b) cout << row << "\n";
}
