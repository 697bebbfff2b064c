// Stationary annealing. States 2k and 2k + 1 print letter k, so a step along a word is a 2 x 2
// product. The objective is the sum of P * Q^r, with r rising towards 1.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <ctime>
#include <iostream>
#include <random>
#include <string>
#include <vector>

constexpr int STATES = 12;
constexpr int KEPT_WORDS = 20;
constexpr double SECONDS = 1.6;

using Table = std::array<std::array<int, STATES>, STATES>;
using Vector = std::array<double, STATES>;
using Matrix = std::array<Vector, STATES>;

struct Word {
    std::string letters;
    int points;
};

// Power iteration: the chains worth having mix within a few steps.
Vector stationary(const Matrix& moves) {
    Vector share;
    share.fill(1.0 / STATES);
    for (int step = 0; step < 12; step++) {
        Vector next{};
        for (int i = 0; i < STATES; i++)
            for (int j = 0; j < STATES; j++) next[j] += share[i] * moves[i][j];
        share = next;
    }
    return share;
}

double objective(const Table& table, const std::vector<Word>& words, int length, double exponent) {
    Matrix moves;
    for (int i = 0; i < STATES; i++)
        for (int j = 0; j < STATES; j++) moves[i][j] = table[i][j] * 0.01 + 1e-5;
    const Vector share = stationary(moves);
    double total = 0;
    for (const auto& [letters, points] : words) {
        int i = 2 * (letters[0] - 'a');
        double first = share[i], second = share[i + 1];
        for (size_t t = 1; t < letters.size(); t++) {
            const int j = 2 * (letters[t] - 'a');
            const double next = first * moves[i][j] + second * moves[i + 1][j];
            second = first * moves[i][j + 1] + second * moves[i + 1][j + 1];
            first = next;
            i = j;
        }
        total += points * std::pow(-std::expm1(-(first + second) * length), exponent);
    }
    return total;
}

// The share of the budget used. On a busy machine the wall clock may run out first.
double spent() {
    static const auto started = std::chrono::steady_clock::now();
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - started;
    return std::max(double(std::clock()) / CLOCKS_PER_SEC, wall.count() / 2) / SECONDS;
}

int main() {
    int count, states, length;
    std::cin >> count >> states >> length;
    std::vector<Word> words(count);
    for (auto& word : words) std::cin >> word.letters >> word.points;
    std::sort(words.begin(), words.end(), [](auto& a, auto& b) { return a.points > b.points; });
    words.resize(KEPT_WORDS);

    Table table;
    for (auto& row : table) row = {9, 9, 9, 9, 8, 8, 8, 8, 8, 8, 8, 8};
    std::mt19937 random(47);
    std::exponential_distribution<double> slack;
    for (double progress; (progress = spent()) < 1;) {
        const double exponent = 0.35 + 0.65 * progress;
        const double temperature = 500 * std::pow(20.0 / 500, progress);
        double current = objective(table, words, length, exponent);
        for (int attempt = 0; attempt < 1000; attempt++) {
            auto& row = table[random() % STATES];
            const int giver = random() % STATES, taker = random() % STATES;
            const int amount = std::min(row[giver], 1 << random() % 6);
            if (amount == 0 || giver == taker) continue;
            row[giver] -= amount;
            row[taker] += amount;
            const double value = objective(table, words, length, exponent);
            if (value > current - temperature * slack(random)) {
                current = value;
            } else {
                row[giver] += amount;
                row[taker] -= amount;
            }
        }
    }

    for (int i = 0; i < STATES; i++) {
        std::cout << char('a' + i / 2);
        for (int percentage : table[i]) std::cout << ' ' << percentage;
        std::cout << '\n';
    }
}
