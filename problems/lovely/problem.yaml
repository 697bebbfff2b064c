problem_format_version: 2025-09
name: Lovely Language Model
uuid: 22698d89-01c2-4400-a472-0e01c351fee7
type: scoring
source:
  name: AtCoder Heuristic Contest 047
  url: https://atcoder.jp/contests/ahc047
license: permission
rights_owner: The Arena project
keywords: [optimisation, markov chains]
limits:
  time_limit: 2
  memory: 1024
  time_multipliers:
    ac_to_time_limit: 1
