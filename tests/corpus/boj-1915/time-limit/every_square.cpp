// Looks at every cell of every square.
#include <iostream>
#include <string>
std::string g[1000];
bool full(int y, int x, int s) {
    for (int i = 0; i < s * s; i++)
        if (g[y + i / s][x + i % s] == '0') return false;
    return true;
}
int main() {
    int n, m, area = 0;
    std::cin >> n >> m;
    for (int y = 0; y < n; y++) std::cin >> g[y];
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++)
            for (int s = 1; y + s <= n && x + s <= m && full(y, x, s); s++) area = std::max(area, s * s);
    std::cout << area;
}
