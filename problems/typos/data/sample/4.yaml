description: >-
  An error rewrites one occurrence, so five errors are needed. That is more than four.
