accepted/reference.py:
  language: python3numpy
  model_solution: true
# One start may end in a poor local optimum, so this passes on some sites' tests and not on others'.
borderline/single_start_em.py:
  permitted: [AC, WA]
  required: [AC]
  use_for_time_limit: false
wrong_answer/by_length.py:
  secret/06-mirrored-*:
    required: [WA]
wrong_answer/by_letter_frequency.py:
  language: python3numpy
  sample:
    permitted: [AC]
  secret/06-mirrored-*:
    required: [WA]
