accepted/reference.py:
  model_solution: true
time_limit_exceeded/one_direction.cpp:
  secret/14-wide-too-far:
    required: [TLE]
wrong_answer/every_occurrence.py:
  secret/05-three-errors:
    required: [WA]
wrong_answer/first_occurrence.py:
  secret/05-three-errors:
    required: [WA]
wrong_answer/skips_overlaps.py:
  secret/07-overlapping:
    required: [WA]
wrong_answer/equal_lengths.py:
  secret/09-resizing:
    required: [WA]
wrong_answer/short_words_only.py:
  secret/10-detour-*:
    required: [WA]
