// The greatest sum of a run, in one pass.
#include <bits/stdc++.h>

int main() {
    int cases = 1;
    // PACKED std::cin >> cases;
    while (cases--) {
        int n;
        std::cin >> n;
        long long best = LLONG_MIN, sum = 0, x;
        while (n-- && std::cin >> x) {
            sum = std::max(sum, 0LL) + x;
            best = std::max(best, sum);
            // FAULT if (x < -5) sum = 0;
        }
        std::cout << best << '\n';
    }
}
