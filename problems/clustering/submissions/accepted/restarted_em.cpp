// Expectation maximisation from 40 random starts. Symbol 0 is both the start and the stop.
#include <cmath>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

int symbols;
vector<vector<int>> pairs;  // each string's neighbouring symbols, as x * symbols + y

// Fits both chains. Returns the log likelihood, and leaves each pair's evidence for chain 1.
double fit(const vector<double>& shares, vector<double>& evidence) {
    double likelihood = 0;
    evidence.assign(symbols * symbols, 0);
    for (int chain : {0, 1}) {
        vector<double> seen(symbols * symbols), rows(symbols);
        for (size_t i = 0; i < pairs.size(); i++)
            for (int pair : pairs[i]) seen[pair] += chain ? shares[i] : 1 - shares[i];
        for (size_t pair = 0; pair < seen.size(); pair++) rows[pair / symbols] += seen[pair] + 0.1;
        for (size_t pair = 0; pair < seen.size(); pair++) {
            double logP = log((seen[pair] + 0.1) / rows[pair / symbols]);
            likelihood += seen[pair] * logP;
            evidence[pair] += chain ? logP : -logP;
        }
    }
    return likelihood;
}

int main() {
    int count;
    string letters, text;
    cin >> count >> symbols >> letters;
    pairs.resize(count);
    for (auto& own : pairs) {
        cin >> text;
        int last = 0;
        for (char letter : text) {
            int symbol = letters.find(letter) + 1;
            own.push_back(last * symbols + symbol);
            last = symbol;
        }
        own.push_back(last * symbols);
    }

    mt19937 rng(0);
    vector<double> shares(count), best, evidence;
    double bestLikelihood = -INFINITY;
    for (int start = 0; start < 40; start++) {
        for (double& share : shares) share = start % 2 ? rng() % 2 : rng() % count < 10;
        for (int round = 0; round < 40; round++) {
            fit(shares, evidence);
            for (int i = 0; i < count; i++) {
                double logOdds = 0;
                for (int pair : pairs[i]) logOdds += evidence[pair];
                shares[i] = (1 + tanh(logOdds / 2)) / 2;
            }
        }
        for (double& share : shares) share = share > 0.5;
        double likelihood = fit(shares, evidence);
        if (likelihood > bestLikelihood) bestLikelihood = likelihood, best = shares;
    }
    for (double label : best) cout << label << "\n";
}
