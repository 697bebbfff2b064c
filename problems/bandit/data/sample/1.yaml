description: >-
  In the first game the hidden probabilities are 0.25 and 0.8. The program loses on machine 1, which
  has a regret of 0.55, and then stays on machine 2. In the second game they are 0.41, 0.12 and 0.33.
  The program plays the best machine three times, so its regret is 0, although it wins only once.
  Thompson sampling has J = 1.23 here, and the score is 100 · 1.23 / (1.23 + 0.55), or about 69.
