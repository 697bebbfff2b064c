#include <iostream>
#include <vector>

void play(int tokens, int machines, double alpha, double beta) {
    std::vector<int> wins(machines), plays(machines);
    for (int step = 0; step < tokens; step++) {
        int machine = step % machines;  // Choose better than this.

        std::cout << machine + 1 << std::endl;  // endl flushes, so that the judge sees the move.
        int won;
        std::cin >> won;
        wins[machine] += won;
        plays[machine]++;
    }
}

int main() {
    int tokens, machines;
    while (std::cin >> tokens >> machines && tokens > 0) {
        double alpha, beta;
        std::cin >> alpha >> beta;
        play(tokens, machines, alpha, beta);
    }
}
