description: >-
  The only item is shown. All three samples are those of the original contest.
