reference: accepted/word_chain.py
baselines:
  - {name: Cycle, submission: accepted/cycle.py}
answers: none
generators:
  random: {program: generators/random_words.py, min_size: 36, max_size: 36}
tests:
  - {name: provisional, generator: random, count: 30, phase: provisional}
  - {name: final, generator: random, count: 150, phase: final}
public_inputs: {generator: random}
