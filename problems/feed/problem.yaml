problem_format_version: 2025-09
type: pass-fail
name: Feed
uuid: d6f82a02-29d5-4e5b-add0-ed3b41e9c979
source:
  name: Yandex programming championship 2019, machine learning qualification
  url: https://habr.com/ru/companies/yandex/articles/461273/
license: permission
rights_owner: The Arena project
keywords: [greedy, queue]
limits:
  time_limit: 2
  memory: 256
