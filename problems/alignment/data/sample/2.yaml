description: >-
  The target sentence may translate the first source sentence, the second, both (a sentence of
  length $3 + 4 - 1 = 6$ that split), or neither. The question is about the second alone.
