// Multiplies plain probabilities, which reach zero on long texts and unlikely lengths.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <vector>
using namespace std;

double ph, pd, pi, pss, pst, muS, sigmaS, muT, sigmaT;
vector<int> a, b;

double D(int length, double mu, double sigma) {
    double low = (log(length - 1) - mu) / sigma / sqrt(2);
    double high = (log(length) - mu) / sigma / sqrt(2);
    return low > 0 ? (erfc(low) - erfc(high)) / 2 : (erfc(-high) - erfc(-low)) / 2;
}

double T(int x, int y) {
    return D(x, muS, sigmaS) * D(y, muT - muS + log(x), sqrt(sigmaT * sigmaT - sigmaS * sigmaS));
}

double split(int x, int y, double mu, double sigma) {
    double sum = 0;
    for (int i = 1; i < x + y; i++) sum += D(i, mu, sigma) * D(x + y - i, mu, sigma);
    return D(x, mu, sigma) * D(y, mu, sigma) / sum;
}

int main() {
    int n, m, askedI, askedJ;
    cin >> ph >> pd >> pi >> pss >> pst >> muS >> sigmaS >> muT >> sigmaT >> n >> m;
    a.resize(n + 1), b.resize(m + 1);
    for (int i = 1; i <= n; i++) cin >> a[i];
    for (int j = 1; j <= m; j++) cin >> b[j];
    cin >> askedI >> askedJ;
    double tr = 1 - ph - pd - pi;
    vector<double> splitT(m + 1);
    for (int j = 2; j <= m; j++) splitT[j] = split(b[j - 1], b[j], muT, sigmaT);

    // The weight of all histories, and of those that have the pair.
    vector<vector<double>> all(n + 1, vector<double>(m + 1)), with = all;
    all[0][0] = 1;
    for (int i = 0; i <= n; i++) {
        double splitS = i > 1 ? split(a[i - 1], a[i], muS, sigmaS) : 0;
        for (int j = 0; j <= m; j++) {
            auto step = [&](int di, int dj, double weight) {
                bool asked = di == 1 && dj == 1 && i == askedI && j == askedJ;
                all[i][j] += weight * all[i - di][j - dj];
                with[i][j] += weight * (asked ? all : with)[i - di][j - dj];
            };
            if (i) step(1, 0, pd * D(a[i], muS, sigmaS));
            if (j) step(0, 1, pi * D(b[j], muT, sigmaT));
            if (i && j) step(1, 1, tr * (1 - pss - pst) * T(a[i], b[j]));
            if (i > 1 && j) step(2, 1, tr * pss * splitS * T(a[i - 1] + a[i] - 1, b[j]));
            if (i && j > 1) step(1, 2, tr * pst * splitT[j] * T(a[i], b[j - 1] + b[j] - 1));
        }
    }
    printf("%.9f\n", with[n][m] / all[n][m]);
}
