#include <bits/stdc++.h>
using namespace std;

int main() {
    long long n;
    cin >> n;
    long long root = sqrt(n);
    cout << root << "\n";
}
