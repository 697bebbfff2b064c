// The weight of the histories through the pair, over that of all histories, in logarithms.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <vector>
using namespace std;

// ln(1 - Phi(z)) for z >= 0. Past the range of erfc, the asymptotic series takes over.
double logTail(double z) {
    if (z < 35) return log(erfc(z / sqrt(2)) / 2);
    double r = 1 / (z * z);
    return -z * z / 2 - log(z * sqrt(2 * M_PI)) + log1p(r * (-1 + r * (3 - 15 * r)));
}

double logLength(int length, double mu, double sigma) {
    double low = ((length > 1 ? log(length - 1) : -100) - mu) / sigma;
    double high = (log(length) - mu) / sigma;
    double a = logTail(abs(low)), b = logTail(abs(high));
    if (low < 0 && high > 0) return log1p(-exp(a) - exp(b));
    return max(a, b) + log(-expm1(-abs(a - b)));
}

double logAdd(double a, double b) {
    if (a < b) swap(a, b);
    return b > a - 40 ? a + log1p(exp(b - a)) : a;
}

struct Text {
    double mu, sigma;
    vector<int> lengths;
    vector<double> logP, logSplit;  // by length; by the first part's index

    void read() {
        for (int& length : lengths) cin >> length;
        logP.resize(2000);
        for (int length = 1; length < 2000; length++) logP[length] = logLength(length, mu, sigma);
        for (size_t i = 0; i + 1 < lengths.size(); i++) {
            double sum = -INFINITY;
            for (int part = 1; part <= whole(i); part++)
                sum = logAdd(sum, logP[part] + logP[whole(i) + 1 - part]);
            logSplit.push_back(logP[lengths[i]] + logP[lengths[i + 1]] - sum);
        }
    }
    int whole(int i) const { return lengths[i] + lengths[i + 1] - 1; }
} source, target;

double log10Step, log01Step, log11Step, log21Step, log12Step, spread;

double logT(int a, int b) {
    static vector<double> cache[2000];
    if (cache[a].empty()) cache[a].assign(2000, NAN);
    if (isnan(cache[a][b]))
        cache[a][b] = source.logP[a] + logLength(b, target.mu - source.mu + log(a), spread);
    return cache[a][b];
}

// The log weight of all ways to produce source sentences [i0, i1) and target sentences [j0, j1).
double logWeight(int i0, int i1, int j0, int j1) {
    vector<vector<double>> table(i1 + 3, vector<double>(j1 + 3, -INFINITY));
    table[i0][j0] = 0;
    for (int i = i0; i <= i1; i++)
        for (int j = j0; j <= j1; j++) {
            auto step = [&](int di, int dj, double weight) {
                table[i + di][j + dj] = logAdd(table[i + di][j + dj], table[i][j] + weight);
            };
            if (i < i1) step(1, 0, log10Step + source.logP[source.lengths[i]]);
            if (j < j1) step(0, 1, log01Step + target.logP[target.lengths[j]]);
            if (i == i1 || j == j1) continue;
            int a = source.lengths[i], b = target.lengths[j];
            step(1, 1, log11Step + logT(a, b));
            if (i + 1 < i1) step(2, 1, log21Step + source.logSplit[i] + logT(source.whole(i), b));
            if (j + 1 < j1) step(1, 2, log12Step + target.logSplit[j] + logT(a, target.whole(j)));
        }
    return table[i1][j1];
}

int main() {
    double ph, pd, pi, pss, pst;
    int n, m, j, k;
    cin >> ph >> pd >> pi >> pss >> pst;
    cin >> source.mu >> source.sigma >> target.mu >> target.sigma >> n >> m;
    source.lengths.resize(n), target.lengths.resize(m);
    source.read(), target.read();
    cin >> j >> k;

    double ptr = 1 - ph - pd - pi;
    log10Step = log(pd), log01Step = log(pi), log11Step = log(ptr * (1 - pss - pst));
    log21Step = log(ptr * pss), log12Step = log(ptr * pst);
    spread = sqrt((target.sigma - source.sigma) * (target.sigma + source.sigma));

    double pair = log11Step + logT(source.lengths[j - 1], target.lengths[k - 1]);
    double through = logWeight(0, j - 1, 0, k - 1) + pair + logWeight(j, n, k, m);
    printf("%.9f\n", exp(through - logWeight(0, n, 0, m)));
}
