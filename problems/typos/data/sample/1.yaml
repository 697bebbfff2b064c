description: >-
  Four errors change one letter each: `mlax` → `dlax` → `drax` → `drux` → `drum`. No
  shorter chain exists. This is the sample of the original contest.
