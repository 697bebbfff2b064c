#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, k;
    string letters;
    cin >> n >> k >> letters;
    vector<string> strings(n);
    for (string& s : strings) cin >> s;

    // Your code here: 0 or 1 for each string.
    vector<int> labels(n, 0);

    for (int label : labels) cout << label << "\n";
}
