// Carries each column's reach to the left and right down the rows.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, m, best = 0;
    cin >> n >> m;
    vector<int> h(m), lo(m), hi(m, m);
    for (string s; cin >> s;) {
        for (int x = 0, edge = 0; x < m; x++)
            if (s[x] == '.') h[x]++, lo[x] = max(lo[x], edge);
            else h[x] = lo[x] = 0, edge = x + 1;
        for (int x = m - 1, edge = m; x >= 0; x--)
            if (s[x] == '.') hi[x] = min(hi[x], edge), best = max(best, h[x] * (hi[x] - lo[x]));
            else hi[x] = m, edge = x;
    }
    cout << best << '\n';
}
