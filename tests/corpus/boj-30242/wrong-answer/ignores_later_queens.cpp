// Checks a new queen against the rows above it only, and a given queen not at all.
#include <cstdlib>
#include <iostream>
int n, q[20];
bool go(int r) {
    if (r == n) return true;
    if (q[r]) return go(r + 1);
    for (q[r] = 1; q[r] <= n; q[r]++) {
        int i = 0;
        while (i < r && q[i] != q[r] && std::abs(q[i] - q[r]) != r - i) i++;
        if (i == r && go(r + 1)) return true;
    }
    return q[r] = 0;
}
int main() {
    std::cin >> n;
    for (int i = 0; i < n; i++) std::cin >> q[i];
    if (!go(0)) std::cout << -1;
    else for (int i = 0; i < n; i++) std::cout << q[i] << ' ';
}
