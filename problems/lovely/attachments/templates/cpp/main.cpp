#include <iostream>
#include <string>
#include <vector>

int main() {
    int n, m, length;
    std::cin >> n >> m >> length;
    std::vector<std::string> words(n);
    std::vector<int> points(n);
    for (int i = 0; i < n; i++) std::cin >> words[i] >> points[i];

    // A valid chain to improve on: two states for each letter, and every move about equally likely.
    std::string letters = "aabbccddeeff";
    std::vector<std::vector<int>> percentages(m, std::vector<int>(m));
    for (auto& row : percentages)
        for (int j = 0; j < m; j++) row[j] = 100 / m + (j < 100 % m);

    for (int i = 0; i < m; i++) {
        std::cout << letters[i];
        for (int percentage : percentages[i]) std::cout << ' ' << percentage;
        std::cout << '\n';
    }
}
