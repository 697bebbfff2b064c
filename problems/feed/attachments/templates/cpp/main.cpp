#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<int> types(n);
    for (int& type : types) cin >> type;

    // Your code here: the numbers of the items to show, in order.
    vector<int> feed = {0};

    for (size_t j = 0; j < feed.size(); j++) cout << (j ? " " : "") << feed[j];
    cout << "\n";
}
