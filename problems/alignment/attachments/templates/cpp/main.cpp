#include <bits/stdc++.h>
using namespace std;

int main() {
    double p_h, p_d, p_i, p_ss, p_st, mu_s, sigma_s, mu_t, sigma_t;
    int n_s, n_t, j, k;
    cin >> p_h >> p_d >> p_i >> p_ss >> p_st >> mu_s >> sigma_s >> mu_t >> sigma_t >> n_s >> n_t;
    vector<int> source(n_s), target(n_t);
    for (int& length : source) cin >> length;
    for (int& length : target) cin >> length;
    cin >> j >> k;

    // Your code here. The pair asked about is source[j - 1] and target[k - 1].
    double probability = 0;

    printf("%.9f\n", probability);
}
