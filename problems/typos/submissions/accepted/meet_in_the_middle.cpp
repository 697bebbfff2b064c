// Two steps forwards from the word meant, and two backwards from the word typed.
#include <iostream>
#include <string>
#include <unordered_set>
#include <vector>
using namespace std;

using Words = unordered_set<string>;
using Rules = vector<pair<string, string>>;

Words step(const Words& words, const Rules& rules) {
    Words found;
    for (const string& word : words)
        for (const auto& [from, to] : rules)
            for (size_t at = word.find(from); at != string::npos; at = word.find(from, at + 1))
                found.insert(string(word).replace(at, from.size(), to));
    return found;
}

int main() {
    string meant, typed, from, to;
    int count;
    cin >> meant >> typed >> count;
    Rules rules[2];
    while (count-- && cin >> from >> to)
        rules[0].push_back({from, to}), rules[1].push_back({to, from});

    Words sides[2] = {{meant}, {typed}};
    for (int errors = 0; errors <= 4; errors++) {
        if (errors) sides[errors % 2] = step(sides[errors % 2], rules[errors % 2]);
        for (const string& word : sides[0])
            if (sides[1].count(word)) {
                cout << errors << "\n";
                return 0;
            }
    }
    cout << "-1\n";
}
