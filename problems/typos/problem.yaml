problem_format_version: 2025-09
type: pass-fail
name: Typos
uuid: b33c7f13-d4ea-42f0-a841-245e452e9cec
source:
  name: Yandex programming championship 2019, machine learning qualification
  url: https://habr.com/ru/companies/yandex/articles/461273/
license: permission
rights_owner: The Arena project
keywords: [strings, meet in the middle]
limits:
  time_limit: 5
  memory: 256
