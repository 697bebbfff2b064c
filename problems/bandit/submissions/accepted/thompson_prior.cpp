// Thompson sampling: draw each machine's probability from its posterior, and play the best.
#include <iostream>
#include <random>
#include <vector>

using Gamma = std::gamma_distribution<double>;

// A Beta(a, b) draw is X / (X + Y), for independent X ~ Gamma(a) and Y ~ Gamma(b).
struct Posterior {
    Gamma wins, losses;

    double draw(std::mt19937_64& rng) {
        double x = wins(rng), y = losses(rng);
        return x / (x + y);
    }

    void observe(bool won) {
        Gamma& count = won ? wins : losses;
        count = Gamma(count.alpha() + 1);
    }
};

int main() {
    std::mt19937_64 rng(1);
    int tokens, machines;
    while (std::cin >> tokens >> machines && tokens > 0) {
        double alpha, beta;
        std::cin >> alpha >> beta;
        std::vector<Posterior> posteriors(machines, {Gamma(alpha), Gamma(beta)});
        while (tokens--) {
            int best = 0;
            double best_draw = -1;
            for (int machine = 0; machine < machines; machine++) {
                double draw = posteriors[machine].draw(rng);
                if (draw > best_draw) best = machine, best_draw = draw;
            }
            std::cout << best + 1 << std::endl;
            bool won;
            std::cin >> won;
            posteriors[best].observe(won);
        }
    }
}
