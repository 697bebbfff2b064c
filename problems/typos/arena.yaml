reference: accepted/reference.py
generators:
  words: {program: generators/words.py, min_size: 1, max_size: 20}
tests:
  - {name: 01-same-word, generator: words, args: [none, "0"]}
  - {name: 02-no-rules, generator: words, size: 1, args: [none, "1"]}
  - {name: 03-small, generator: words, size: 5, count: 4, args: [random]}
  - {name: 04-one-error, generator: words, args: [later, "1"]}
  - {name: 05-three-errors, generator: words, args: [later, "3"]}
  - {name: 06-five-errors, generator: words, size: 8, args: [later, "5"]}
  - {name: 07-overlapping, generator: words, args: [overlapping, "2"]}
  - {name: 08-overlapping-reversed, generator: words, args: [overlapping, "4", --reverse]}
  - {name: 09-resizing, generator: words, args: [resizing]}
  - {name: 10-detour, generator: words, count: 2, args: [detour]}
  - {name: 11-random, generator: words, size: 12, count: 3, args: [random, "4"]}
  - {name: 12-random-long, generator: words, count: 2, args: [random, "5"]}
  - {name: 13-wide, generator: words, args: [wide, "4"]}
  - {name: 14-wide-too-far, generator: words, args: [wide, "5"]}
  - {name: 15-wide-reversed, generator: words, args: [wide, "4", --reverse]}
  - {name: 16-wide-reversed-too-far, generator: words, args: [wide, "5", --reverse]}
  - {name: 17-swelling, generator: words, args: [swelling]}
  - {name: 18-two-sided, generator: words, args: [two-sided]}
  - {name: 19-runs, generator: words, args: [runs]}
small_inputs:
  - {generator: words, args: [random]}
  - {generator: words, args: [later]}
  - {generator: words, args: [overlapping]}
  - {generator: words, args: [resizing]}
  - {generator: words, args: [detour]}
