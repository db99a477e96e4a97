#include <algorithm>
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    long long taken = 0, skipped = 0;
    for (int i = 0; i < n; i++) {
        long long apples;
        std::cin >> apples;
        long long best = std::max(taken, skipped);
        taken = skipped + apples;
        skipped = best;
    }
    std::cout << std::max(taken, skipped) << '\n';
}
