description: >-
  Both items have type 1, so they cannot be neighbours. Item 0 is the more relevant.
