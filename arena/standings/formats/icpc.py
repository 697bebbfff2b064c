from collections.abc import Sequence

from arena.standings.formats.base import Format, compiled, last_improvement
from arena.standings.records import Attempt, Cell, Column, Rules
from judge.results import Verdict


class Icpc(Format):
    title = "ICPC: problems solved, then penalty time"
    total_heading = "Solved"
    has_penalty = True

    def describe(self, rules: Rules) -> list[str]:
        return [
            "Whoever solves more problems ranks higher, then whoever has less penalty time, then "
            "whoever made their last solve earlier. Entrants equal in all three share a rank.",
            "A solved problem's penalty is the time of its first accepted submission, rounded "
            f"down to the minute, plus {rules.penalty_minutes} minutes for each rejected "
            "submission before it.",
            "Compile errors, unsolved problems and submissions after an accepted one cost nothing.",
        ]

    def cell(self, rules: Rules, column: Column, attempts: Sequence[Attempt]) -> Cell:
        rejected = pending = 0
        for attempt in attempts:
            if attempt.result is None:
                pending += 1
            elif attempt.result.verdict == Verdict.AC:
                return Cell(
                    points=column.weight,
                    solved=True,
                    tries=rejected + 1,
                    pending=pending,
                    penalty=int(attempt.seconds // 60) + rejected * rules.penalty_minutes,
                    seconds=attempt.seconds,
                    submission=attempt.id,
                )
            elif attempt.result.compiled:
                rejected += 1
        return Cell(tries=rejected, pending=pending)

    def key(self, points: float, cells: Sequence[tuple[Column, Cell]]) -> tuple[float, ...]:
        penalty = sum(cell.penalty for _, cell in cells)
        return -points, penalty, last_improvement(cells) // 60

    def finalists(self, attempts: Sequence[Attempt]) -> list[Attempt]:
        return [attempt for attempt, result in compiled(attempts) if result.verdict == Verdict.AC]
