from arena.standings.formats.base import FULL_POINTS, share_of_par, valid_score
from arena.standings.formats.one_submission import BEST_OR_LAST, EARLIER_WINS, OneSubmission
from arena.standings.records import Column, Result, Rules


class Points(OneSubmission):
    title = "Points: 100 a problem, measured against the reference solver"

    def describe(self, rules: Rules) -> list[str]:
        return [
            "A pass/fail problem is worth 100 points once it is accepted.",
            "A scored problem is worth 100 × your total ÷ the reference solver's total, so beating "
            "the reference earns more than 100. Where less is better the ratio is inverted, and "
            "every test must pass. Without a reference solver, the problem's maximum score takes "
            "its place; without either, the score itself counts.",
            BEST_OR_LAST,
            EARLIER_WINS,
        ]

    def points(self, column: Column, result: Result) -> float | None:
        score = valid_score(column, result)
        if score is None:
            return 0
        share = share_of_par(column, score)
        return None if share is None else FULL_POINTS * share
