#include <bits/stdc++.h>
using namespace std;

int main() {
    string meant, typed;
    int n;
    cin >> meant >> typed >> n;
    vector<pair<string, string>> rules(n);
    for (auto& [from, to] : rules) cin >> from >> to;

    // Your code here.
    int errors = -1;

    cout << errors << "\n";
}
