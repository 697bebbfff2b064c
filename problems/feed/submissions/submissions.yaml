accepted/reference.py:
  model_solution: true
time_limit_exceeded/quadratic_scan.py:
  secret/10-backlog-two-types:
    required: [TLE]
wrong_answer/drops_postponed.py:
  secret/02-small-backlog:
    required: [WA]
wrong_answer/appends_leftovers.py:
  secret/05-one-type:
    required: [WA]
