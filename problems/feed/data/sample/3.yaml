description: >-
  The types shown are 1, 0, 1, 0, 1, 0, 1. Items 7, 8 and 9 are left out, because no item of type
  0 remains to separate them.
