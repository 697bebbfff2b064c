reference: accepted/reference.py
baselines:
  - {name: UCB1, submission: accepted/ucb1.py}
  - {name: ε-greedy, submission: accepted/epsilon_greedy.py}
  - {name: Thompson sampling, submission: accepted/thompson.py}
  - {name: Thompson with the prior, submission: accepted/thompson_prior.py}
all_tests_must_pass: true
answers: generators/baselines
generators:
  games: {program: generators/random_games.py, min_size: 2, max_size: 10000}
# The size is the tokens per game. The rejection rule has its power on the first three kinds.
tests:
  - {name: provisional-0020x2, generator: games, size: 20, args: [--machines=2, --prior=1/1], phase: provisional}
  - {name: provisional-0030x3, generator: games, size: 30, args: [--machines=3, --prior=1/1], phase: provisional}
  - {name: provisional-0050x5, generator: games, size: 50, args: [--machines=5, --prior=1/1], phase: provisional}
  - {name: provisional-0200x5, generator: games, size: 200, args: [--machines=5, --prior=2/2], phase: provisional}
  - {name: provisional-1000x10, generator: games, size: 1000, args: [--machines=10, --prior=2/5], phase: provisional}
  - {name: provisional-1000x100, generator: games, size: 1000, args: [--machines=100, --prior=3/3], phase: provisional}
  - {name: provisional-5000x30, generator: games, size: 5000, args: [--machines=30, --prior=8/8], phase: provisional}
  - {name: provisional-longest, generator: games, size: 10000, args: [--machines=100, --prior=2/2], phase: provisional}
  - {name: provisional-mixed, generator: games, size: 1000, args: [--shapes=3], count: 2, phase: provisional}
  - {name: final-0020x2, generator: games, size: 20, args: [--machines=2, --prior=1/1], count: 4, phase: final}
  - {name: final-0030x3, generator: games, size: 30, args: [--machines=3, --prior=1/1], count: 4, phase: final}
  - {name: final-0050x5, generator: games, size: 50, args: [--machines=5, --prior=1/1], count: 4, phase: final}
  - {name: final-0200x5, generator: games, size: 200, args: [--machines=5, --prior=2/2], count: 4, phase: final}
  - {name: final-1000x10, generator: games, size: 1000, args: [--machines=10, --prior=2/5], count: 4, phase: final}
  - {name: final-1000x100, generator: games, size: 1000, args: [--machines=100, --prior=3/3], count: 4, phase: final}
  - {name: final-5000x30, generator: games, size: 5000, args: [--machines=30, --prior=8/8], count: 4, phase: final}
  - {name: final-longest, generator: games, size: 10000, args: [--machines=100, --prior=2/2], count: 4, phase: final}
  - {name: final-mixed, generator: games, size: 1000, args: [--shapes=3], count: 8, phase: final}
public_inputs: {generator: games, size: 1000, args: [--shapes=3]}
play: {generator: games, size: 40, args: [--games=1, --machines=5, --prior=2/2]}
