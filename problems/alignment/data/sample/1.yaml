description: >-
  Three histories give these texts: one 1-1 step; a 1-0 step and then a 0-1 step; and those two
  in the other order. The first holds 97.5% of the weight. All three samples are those of the
  original contest.
