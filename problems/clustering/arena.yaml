reference: accepted/reference.py
answers: generators/label
generators:
  mixture: {program: generators/mixture, min_size: 100, max_size: 2000}
# The arguments are the kind, the number of letters and the strings' mean length.
tests:
  - {name: 01-two-letters, generator: mixture, size: 1000, count: 2, args: [related, "2", "15"]}
  - {name: 02-few-letters, generator: mixture, size: 1000, count: 3, args: [related, "5", "12"]}
  - {name: 03-short, generator: mixture, count: 2, args: [related, "8", "7"]}
  - {name: 04-many-letters, generator: mixture, size: 1000, count: 2, args: [related, "26", "25"]}
  - {name: 05-mirrored-few, generator: mixture, size: 1000, count: 2, args: [mirrored, "4", "20"]}
  - {name: 06-mirrored, generator: mixture, size: 1500, count: 2, args: [mirrored, "12", "20"]}
  - {name: 07-largest, generator: mixture, args: [related, "26", "48"]}
  - {name: 08-largest-mirrored, generator: mixture, args: [mirrored, "26", "48"]}
