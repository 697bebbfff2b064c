"""Results' per-test scores, as one matrix."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from arena.standings.records import Result

Matrix = NDArray[np.float64]


def score_matrix(results: Sequence[Result]) -> tuple[list[str], Matrix]:
    """A row for each result and a column for each test that any passed; NaN where it failed."""
    alike: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for row, result in enumerate(results):
        alike[result.test_ids].append(row)
    tests = sorted(set().union(*alike))
    position = {test: index for index, test in enumerate(tests)}
    matrix = np.full((len(results), len(tests)), np.nan)
    for passed, rows in alike.items():
        scores = np.frombuffer(b"".join([results[row].test_scores for row in rows]))
        columns = np.fromiter(map(position.__getitem__, passed), np.intp, len(passed))
        matrix[np.array(rows)[:, None], columns] = scores.reshape(len(rows), len(passed))
    return tests, matrix
