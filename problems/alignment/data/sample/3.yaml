description: >-
  Source sentence 2, of length 35, and target sentence 1, of length 5, are an unsplit translation
  in histories that hold about a fifth of the weight.
