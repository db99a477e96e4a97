// What a problem setter writes by hand: `baseline gen|validate list|tree|grid|multiset SIZE`.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <random>
#include <set>
#include <string>
#include <vector>
using namespace std;

const int BOUND = 1000000000;
mt19937_64 generator(1);

int draw(int lo, int hi) { return uniform_int_distribution<int>(lo, hi)(generator); }

void require(bool holds) {
    if (!holds) exit(1);
}

int read(int lo, int hi) {
    long long value;
    require(cin >> value && lo <= value && value <= hi);
    return value;
}

void make(const string& kind, int n) {
    if (kind == "list") {
        cout << n << '\n';
        for (int i = 1; i <= n; i++) cout << draw(-BOUND, BOUND) << (i < n ? ' ' : '\n');
    } else if (kind == "tree") {
        vector<int> name(n);
        iota(name.begin(), name.end(), 1);
        shuffle(name.begin(), name.end(), generator);
        vector<pair<int, int>> edges;
        for (int v = 1; v < n; v++) edges.push_back({name[draw(0, v - 1)], name[v]});
        shuffle(edges.begin(), edges.end(), generator);
        cout << n << '\n';
        for (auto [u, v] : edges) {
            if (draw(0, 1)) swap(u, v);
            cout << u << ' ' << v << '\n';
        }
    } else if (kind == "multiset") {
        cout << n << '\n';
        vector<int> bag;
        for (int i = 0; i < n; i++) {
            if (bag.empty() || 3 * i < n || draw(0, 1)) {
                bag.push_back(draw(1, BOUND));
                cout << "+ " << bag.back() << '\n';
            } else {
                swap(bag[draw(0, bag.size() - 1)], bag.back());
                cout << "- " << bag.back() << '\n';
                bag.pop_back();
            }
        }
    } else {
        cout << n << ' ' << n << '\n';
        string row(n, '.');
        for (int r = 0; r < n; r++) {
            for (char& cell : row) cell = ".#"[draw(0, 1)];
            cout << row << '\n';
        }
    }
}

void validate(const string& kind, int most) {
    int n = read(1, most);
    if (kind == "list") {
        for (int i = 0; i < n; i++) read(-BOUND, BOUND);
    } else if (kind == "tree") {
        vector<int> parent(n + 1);
        iota(parent.begin(), parent.end(), 0);
        auto root = [&](int v) {
            while (parent[v] != v) v = parent[v] = parent[parent[v]];
            return v;
        };
        for (int i = 1; i < n; i++) {
            int u = root(read(1, n)), v = root(read(1, n));
            require(u != v);
            parent[u] = v;
        }
    } else if (kind == "multiset") {
        multiset<int> bag;
        for (char sign; n-- > 0 && cin >> sign;) {
            int value = read(1, BOUND);
            if (sign == '+') bag.insert(value);
            else require(sign == '-' && !bag.extract(value).empty());
        }
    } else {
        size_t width = read(1, most);
        string row;
        for (int r = 0; r < n; r++)
            require(cin >> row && row.size() == width && row.find_first_not_of(".#") == string::npos);
    }
    string extra;
    require(!(cin >> extra));
}

int main(int, char** arguments) {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    (string(arguments[1]) == "gen" ? make : validate)(arguments[2], atoi(arguments[3]));
}
