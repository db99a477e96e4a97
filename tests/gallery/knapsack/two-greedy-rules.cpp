#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, capacity;
    cin >> n >> capacity;
    vector<pair<long long, long long>> items(n);
    for (auto& [weight, value] : items) cin >> weight >> value;
    auto fill = [&](auto before) {
        stable_sort(items.begin(), items.end(), before);
        long long room = capacity, total = 0;
        for (auto [weight, value] : items) {
            if (weight <= room) room -= weight, total += value;
        }
        return total;
    };
    long long by_ratio = fill([](auto a, auto b) { return a.second * b.first > b.second * a.first; });
    long long by_value = fill([](auto a, auto b) { return a.second > b.second; });
    cout << max(by_ratio, by_value) << "\n";
}
