# Writes the answer of every generated test.
reference: accepted/reference.py
# A generator is called as `program SEED SIZE ARGS...` and prints an input.
generators:
  random: {program: generators/random_input.py, min_size: 1, max_size: 100000}
# Secret tests, besides any files in data/secret. The size defaults to max_size.
tests:
  - {name: 1-small, generator: random, size: 10, count: 3}
  - {name: 2-large, generator: random, count: 2}
public_inputs: {generator: random, size: 100}
# For finding the smallest input on which a submission fails.
small_inputs:
  - {generator: random, size: 100}
