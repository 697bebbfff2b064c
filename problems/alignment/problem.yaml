problem_format_version: 2025-09
type: pass-fail
name: Sentence Alignment
uuid: 787d5ab3-14cc-40ec-b724-09dda3645e4d
source:
  name: Yandex programming championship 2019, machine learning qualification
  url: https://habr.com/ru/companies/yandex/articles/461273/
license: permission
rights_owner: The Arena project
keywords: [probability, dynamic programming]
limits:
  time_limit: 4
  memory: 256
