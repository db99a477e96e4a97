#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, capacity;
    cin >> n >> capacity;
    vector<long long> weight(n), value(n);
    for (int i = 0; i < n; i++) cin >> weight[i] >> value[i];
    long long best = 0;
    for (int mask = 0; mask < (1 << n); mask++) {
        long long w = 0, v = 0;
        for (int i = 0; i < n; i++) {
            if (mask >> i & 1) w += weight[i], v += value[i];
        }
        if (w <= capacity) best = max(best, v);
    }
    cout << best << "\n";
}
