#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, capacity;
    cin >> n >> capacity;
    vector<pair<long long, long long>> items(n);
    for (auto& [weight, value] : items) cin >> weight >> value;
    vector<long long> best(capacity + 1);
    for (auto [weight, value] : items) {
        for (int room = capacity; room >= weight; room--) best[room] = max(best[room], best[room - weight] + value);
    }
    cout << best[capacity] << "\n";
}
