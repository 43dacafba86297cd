// Leaves the cell above-left out of the recurrence.
#include <vector>
int solution(std::vector<std::vector<int>> &b) {
    int best = 0;
    for (unsigned i = 0; i < b.size(); i++)
        for (unsigned j = 0; j < b[i].size(); j++) {
            if (i > 0 && j > 0 && b[i][j]) b[i][j] = std::min(b[i - 1][j], b[i][j - 1]) + 1;
            if (b[i][j] > best) best = b[i][j];
        }
    return best * best;
}
