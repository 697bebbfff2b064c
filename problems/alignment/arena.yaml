reference: accepted/reference.py
generators:
  texts: {program: generators/texts, min_size: 1, max_size: 1000}
tests:
  - {name: 01-tiny, generator: texts, size: 3, count: 3, args: [typical]}
  - {name: 02-small, generator: texts, size: 20, count: 3, args: [typical]}
  - {name: 03-short-sentences, generator: texts, size: 40, count: 2, args: [short]}
  - {name: 04-narrow, generator: texts, size: 100, count: 2, args: [narrow]}
  - {name: 05-outlier, generator: texts, size: 30, count: 2, args: [outlier]}
  - {name: 06-medium, generator: texts, size: 300, count: 2, args: [typical]}
  - {name: 07-few-sources, generator: texts, args: [few-sources]}
  - {name: 08-few-targets, generator: texts, args: [few-targets]}
  - {name: 09-large, generator: texts, count: 2, args: [typical]}
  - {name: 10-large-scattered, generator: texts, args: [scattered]}
small_inputs:
  - {generator: texts, size: 60, args: [typical]}
  - {generator: texts, size: 60, args: [outlier]}
