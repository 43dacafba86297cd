// Calls solution(board). Its own work comes first, out of reach of the solution's macros.
#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

namespace gridwright {
template <class Result, class Board, class Cell = typename std::decay<Board>::type::value_type::value_type>
void drive(Result (*solution)(Board)) {
    std::string text;
    std::ifstream("gridwright.in") >> text;
    std::vector<std::vector<Cell>> board;
    for (std::size_t at = 1; at < text.size(); at++) {
        if (text[at] == '[') board.emplace_back();
        if (text[at] == '0' || text[at] == '1') board.back().push_back(text[at] - '0');
    }
    Result result = solution(static_cast<Board &&>(board));
    std::ofstream("gridwright.out") << static_cast<long long>(result) << '\n';
}
}  // namespace gridwright

#define main unused_main
#include "main.cpp"
#undef main

signed main() { gridwright::drive(solution); }
