#include <bits/stdc++.h>
using namespace std;

vector<int> adjacent[200005];
bool seen[200005];

void visit(int u) {
    seen[u] = true;
    for (int v : adjacent[u]) {
        if (!seen[v]) visit(v);
    }
}

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, m, answer = 0;
        scanf("%d %d", &n, &m);
        for (int u = 1; u <= 200000; u++) seen[u] = false, adjacent[u] = vector<int>();
        while (m--) {
            int u, v;
            scanf("%d %d", &u, &v);
            adjacent[u].push_back(v);
            adjacent[v].push_back(u);
        }
        for (int u = 1; u <= n; u++) {
            if (!seen[u]) visit(u), answer++;
        }
        printf("%d\n", answer);
    }
}
