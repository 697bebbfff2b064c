reference: accepted/reference.py
baselines:
  - {name: Cycle, submission: accepted/cycle.py}
  - {name: Word chain, submission: accepted/word_chain.py}
  - {name: Stationary annealing, submission: accepted/stationary_annealing.py}
answers: none
generators:
  random: {program: generators/random_words.py, min_size: 36, max_size: 36}
tests:
  - {name: provisional, generator: random, count: 30, phase: provisional}
  - {name: final, generator: random, count: 150, phase: final}
public_inputs: {generator: random}
