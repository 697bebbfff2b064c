description: >-
  One chain writes only `a`, and the other only `b`. Printing 1 for the first fifty strings and 0
  for the rest is just as right. This is the sample of the original contest.
