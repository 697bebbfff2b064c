reference: accepted/reference.py
generators:
  types: {program: generators/item_types.py, min_size: 1, max_size: 100000}
tests:
  - {name: 01-small, generator: types, size: 15, count: 4, args: [uniform, "3"]}
  - {name: 02-small-backlog, generator: types, size: 21, args: [backlog, "3"]}
  - {name: 03-medium, generator: types, size: 2000, count: 2, args: [skewed, "10"]}
  - {name: 04-medium-runs, generator: types, size: 2000, count: 2, args: [runs, "4"]}
  - {name: 05-one-type, generator: types, args: [uniform, "1"]}
  - {name: 06-all-different, generator: types, args: [distinct]}
  - {name: 07-two-types, generator: types, args: [uniform, "2"]}
  - {name: 08-skewed, generator: types, args: [skewed, "1000"]}
  - {name: 09-runs, generator: types, args: [runs, "3"]}
  - {name: 10-backlog-two-types, generator: types, args: [backlog, "2"]}
  - {name: 11-backlog, generator: types, args: [backlog]}
small_inputs:
  - {generator: types, size: 200, args: [uniform, "3"]}
  - {generator: types, size: 200, args: [backlog, "2"]}
