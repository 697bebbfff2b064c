"""Rounds each percentage down by itself, so a row adds up to 96."""

for letter in "aabbccddeeff":
    print(letter, *[100 // 12] * 12)
