"""Prints a valid chain, and then only half of a second one."""

for letter in "aabbccddeeff" + "abcdef":
    print(letter, *[9] * 4, *[8] * 8)
