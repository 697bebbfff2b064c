import random
from itertools import combinations

import numpy as np
import pytest

from arena.similarity import ranking
from arena.similarity.fingerprints import RUN, WINDOW, fingerprints, run_hashes, runs_in, without
from arena.similarity.passages import Passage, passages
from arena.similarity.ranking import Document, Match, best_matches, place
from arena.similarity.tokens import Tokens, tokenise
from tests.similarity.classroom import program


def codes(text, extension=".py"):
    return tokenise(text, f"main{extension}").codes.tolist()


def tokens_of(numbers):
    return Tokens(np.array(numbers, np.uint64), np.arange(len(numbers)))


@pytest.mark.parametrize("extension", [".py", ".cpp", ".c", ".java", ".kt", ".go", ".js", ".rs"])
def test_names_layout_and_comments_make_no_difference(extension):
    first, *disguised = (codes(program(1, style, extension), extension) for style in range(5))
    assert disguised == [first] * 4
    assert codes(program(2, 0, extension), extension) != first


def test_a_formatter_makes_no_difference():
    dense = "def f(a,b):\n\tif a not  in b:return[a,-1],'x\\n'\n\tx=a if b else \\\n 0;print(x)\n"
    airy = '''def pick(
    item, pool,
):
    """Documented."""
    if (item not in pool):
        return ([item, - 1], "y")
    list = (item if pool else 7)
    print(list)
'''
    assert codes(dense) == codes(airy)


@pytest.mark.parametrize("seed", range(20))
def test_winnowing_equals_its_definition(seed):
    chance = random.Random(seed)
    tokens = np.array(chance.choices(range(3), k=chance.randrange(60)), np.uint64)
    hashes = [run_hashes(tokens[at : at + RUN])[0] for at in range(len(tokens) - RUN + 1)]
    windows = [hashes[at : at + WINDOW] for at in range(max(len(hashes) - WINDOW, 0) + 1)]
    assert fingerprints(tokens).tolist() == sorted({min(each) for each in windows if each})


def test_given_code_is_cut_out_wherever_it_stands():
    given, own = list(range(100, 130)), list(range(20))
    mixed = tokens_of(given[:15] + own + given[15:])
    assert without(mixed, runs_in([tokens_of(given)])).codes.tolist() == own


def naive_matches(documents, most):
    sets = [frozenset(each.fingerprints.tolist()) for each in documents]
    last = set({each.author: own for each, own in zip(documents, sets, strict=True)}.values())
    limit = max(ranking.IDIOM_AUTHORS, len(last) * ranking.IDIOM_SHARE)
    sets = [
        {value for value in own if sum(value in each for each in last) <= limit} for own in sets
    ]
    matches = [
        Match(a, b, len(sets[a] & sets[b]), len(sets[a]), len(sets[b]))
        for a, b in combinations(range(len(sets)), 2)
    ]
    best = {}
    for match in sorted(matches, key=place):
        authors = frozenset((documents[match.first].author, documents[match.second].author))
        if len(authors) == 2 and match.shared >= ranking.LEAST_SHARED:
            best.setdefault(authors, match)
    return list(best.values())[:most]


@pytest.mark.parametrize("seed", range(30))
def test_the_ranking_equals_comparing_every_pair(seed):
    chance = random.Random(seed)
    documents = []
    for _ in range(chance.randrange(70)):
        drawn = np.unique(np.array(chance.choices(range(90), k=chance.randrange(60)), np.uint64))
        copied = documents and chance.random() < 0.2
        own = chance.choice(documents).fingerprints if copied else drawn
        documents.append(Document(chance.randrange(40), own))
    most = chance.choice([1, 5, 1000])
    assert best_matches(documents, most) == naive_matches(documents, most)


def test_passages_are_found_in_any_order_and_used_once():
    a, b = list(range(20)), list(range(100, 130))
    found = passages(tokens_of([*a, 50, *b]), tokens_of([*b, 60, *a, 61, *b[:15]]))
    assert found == [Passage((0, 19), (31, 50)), Passage((21, 50), (0, 29))]
    assert passages(tokens_of([1] * 30_000), tokens_of([1] * 30_000)) == [((0, 29_999),) * 2]
