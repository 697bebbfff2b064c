problem_format_version: 2025-09
type: [scoring, interactive]
name: Many-Armed Bandit
uuid: 8a500866-ac30-420e-82dd-7c4054f251e1
source:
  name: After the machine learning qualification of Yandex's 2019 programming championship
  url: https://habr.com/ru/companies/yandex/articles/461273/
license: permission
rights_owner: The Arena project
keywords: [bandits, bayesian inference]
limits:
  time_limit: 6
  memory: 256
