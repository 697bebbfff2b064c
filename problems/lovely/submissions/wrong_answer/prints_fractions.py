"""Prints probabilities in place of whole percentages."""

for letter in "aabbccddeeff":
    print(letter, *[1 / 12] * 12)
