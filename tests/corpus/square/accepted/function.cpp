// A function, with a main of its own that tries the sample.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
int solution(vector<vector<int>> board) {
    vector<int> above(board[0].size() + 1), here = above;
    int side = 0;
    for (auto &row : board) {
        for (size_t x = 0; x < row.size(); x++) {
            here[x + 1] = row[x] ? 1 + min({here[x], above[x], above[x + 1]}) : 0;
            side = max(side, here[x + 1]);
        }
        swap(above, here);
    }
    return side * side;
}
int main() { cout << solution({{1, 1}, {1, 1}}) << endl; }
