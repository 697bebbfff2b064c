description: |
  The output is the chain in the figure: valid, but far from the best. It prints `b`, and then takes
  one of two loops for good.

  - With probability 0.6 it repeats `eadafff`, which is worth 251 points.
  - With probability 0.4 it alternates one `e` with a run of `a`. One run in 16 has exactly four
    letters, so among a million letters `eaaaae`, worth 101 points, is all but certain.

  No other word can occur. The score is $0.6 \cdot 251 + 0.4 \cdot 101 = 191$.
