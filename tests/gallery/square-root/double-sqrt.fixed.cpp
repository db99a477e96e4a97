#include <bits/stdc++.h>
using namespace std;

int main() {
    long long n;
    cin >> n;
    long long root = sqrt(n);
    while (root * root > n) root--;
    while ((root + 1) * (root + 1) <= n) root++;
    cout << root << "\n";
}
