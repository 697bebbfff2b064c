accepted/reference.py:
  language: python3numpy
  model_solution: true
# Whether it finishes the largest tests depends on the machine.
borderline/forward_backward.py:
  permitted: [AC, TLE]
  use_for_time_limit: false
  secret/02-small-*:
    permitted: [AC]
wrong_answer/underflows.cpp:
  sample:
    permitted: [AC]
  secret/09-large-*:
    required: [WA]
wrong_answer/scales_rows.cpp:
  sample:
    permitted: [AC]
  secret/07-few-sources:
    required: [WA]
wrong_answer/subtracts_phi.cpp:
  secret/05-outlier-*:
    required: [WA]
