description: >-
  `aa` occurs twice in `baaab`, and the two occurrences overlap. Rewriting the second gives
  `baxb`.
