"""Print an input: `random_words.py SEED WORDS`."""

import random
import sys


def generate(seed: int, count: int = 36) -> str:
    rng = random.Random(seed)
    points: dict[str, int] = {}
    while len(points) < count:
        length = rng.randint(6, 12)
        word = "".join(rng.choices("abcdef", k=length))
        points.setdefault(word, rng.randint(1, 9**length // 4**length))
    return f"{count} 12 1000000\n" + "".join(f"{word} {p}\n" for word, p in points.items())


if __name__ == "__main__":
    sys.stdout.write(generate(int(sys.argv[1]), int(sys.argv[2])))
