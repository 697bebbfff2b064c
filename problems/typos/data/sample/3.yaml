description: >-
  The sides of a rule may differ in length. The word in between, `internationalisszzation`, has
  23 letters, which is allowed.
