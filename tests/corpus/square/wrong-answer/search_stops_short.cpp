// A binary search on the side that never tries 1000.
#include <vector>
using Grid = std::vector<std::vector<int>>;
bool fits(const Grid &g, int side) {
    std::vector<int> tall(g[0].size());
    for (auto &row : g)
        for (int x = 0, run = 0; x < (int)row.size(); x++) {
            tall[x] = row[x] ? tall[x] + 1 : 0;
            run = tall[x] >= side ? run + 1 : 0;
            if (run >= side) return true;
        }
    return false;
}
int solution(std::vector<std::vector<int>> board) {
    int low = 0, high = 1000;
    while (high - low > 1) (fits(board, (low + high) / 2) ? low : high) = (low + high) / 2;
    return low * low;
}
