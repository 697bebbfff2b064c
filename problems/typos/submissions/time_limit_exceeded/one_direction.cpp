// Tries every chain of up to four errors from the word meant: up to 10^12 of them.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

string typed;
vector<pair<string, string>> rules;

bool reaches(const string& word, int errors) {
    if (errors == 0) return word == typed;
    for (const auto& [from, to] : rules)
        for (size_t at = word.find(from); at != string::npos; at = word.find(from, at + 1))
            if (reaches(string(word).replace(at, from.size(), to), errors - 1)) return true;
    return false;
}

int main() {
    string meant;
    int count, errors = 0;
    cin >> meant >> typed >> count;
    rules.resize(count);
    for (auto& [from, to] : rules) cin >> from >> to;
    while (errors <= 4 && !reaches(meant, errors)) errors++;
    cout << (errors <= 4 ? errors : -1) << "\n";
}
