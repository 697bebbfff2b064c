problem_format_version: 2025-09
type: pass-fail
name: Two Markov Chains
uuid: 0c296330-8c4c-40e0-a0dd-db20006ab1aa
source:
  name: Yandex programming championship 2019, machine learning qualification
  url: https://habr.com/ru/companies/yandex/articles/461273/
license: permission
rights_owner: The Arena project
keywords: [machine learning, expectation maximisation]
limits:
  time_limit: 6
  memory: 256
