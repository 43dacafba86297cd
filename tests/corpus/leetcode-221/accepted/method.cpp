// As LeetCode takes it: no includes.
class Solution {
public:
    int maximalSquare(vector<vector<char>> &matrix) {
        vector sides(matrix.size() + 1, vector<int>(matrix[0].size() + 1));
        int best = 0;
        for (size_t y = 0; y < matrix.size(); y++)
            for (size_t x = 0; x < matrix[0].size(); x++)
                if (matrix[y][x] == '1')
                    best = max(best, sides[y + 1][x + 1] = 1 + min({sides[y][x], sides[y + 1][x], sides[y][x + 1]}));
        return best * best;
    }
};
