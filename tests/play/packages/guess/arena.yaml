answers: none
generators:
  number: {program: generators/number.py, min_size: 2, max_size: 64}
play: {generator: number, size: 16}
