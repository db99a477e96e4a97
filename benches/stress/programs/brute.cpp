// The greatest sum of a run, by trying every run.
#include <bits/stdc++.h>

int main() {
    int cases = 1;
    // PACKED std::cin >> cases;
    while (cases--) {
        int n;
        std::cin >> n;
        std::vector<long long> a(n);
        for (auto& x : a) std::cin >> x;
        long long best = a[0];
        for (int i = 0; i < n; i++) {
            long long sum = 0;
            for (int j = i; j < n; j++) best = std::max(best, sum += a[j]);
        }
        std::cout << best << '\n';
    }
}
