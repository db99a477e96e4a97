#include <bits/stdc++.h>
using namespace std;

const long long INF = 0x3f3f3f3f;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<pair<int, int>>> roads(n + 1);
    for (int u, v, w; m--;) {
        scanf("%d %d %d", &u, &v, &w);
        roads[u].push_back({v, w});
        roads[v].push_back({u, w});
    }
    vector<long long> far(n + 1, INF);
    priority_queue<pair<long long, int>> open;
    open.push({far[1] = 0, 1});
    while (!open.empty()) {
        auto [negated, u] = open.top();
        open.pop();
        if (-negated > far[u]) continue;
        for (auto [v, w] : roads[u]) {
            if (far[u] + w < far[v]) open.push({-(far[v] = far[u] + w), v});
        }
    }
    printf("%lld\n", far[n] == INF ? -1 : far[n]);
}
