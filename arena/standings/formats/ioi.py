from collections.abc import Sequence

from arena.standings.formats.base import Format, compiled, count_pending, solves, valid_score
from arena.standings.formats.points import Points
from arena.standings.records import Attempt, Cell, Column, Rules


class Ioi(Format):
    title = "IOI: the best score on each subtask"
    reads_subtasks = True

    def describe(self, rules: Rules) -> list[str]:
        return [
            "Each subtask counts the best score that any of your submissions got on it, and a "
            "problem is worth the sum of its subtasks. Without subtasks, your best score counts; "
            "a pass/fail problem is worth 100 points.",
            "The higher total ranks higher. Time and failed submissions cost nothing, and equal "
            "totals share a rank.",
        ]

    def cell(self, rules: Rules, column: Column, attempts: Sequence[Attempt]) -> Cell:
        if column.minimise:
            # Costs cannot be added to points, so they are measured against the reference.
            return Points().cell(rules, column, attempts)
        tried = compiled(attempts)
        subtasks: dict[str, float] = {}
        best, improvement = 0.0, None
        for attempt, result in tried:
            for name, score in (result.subtasks or {}).items():
                subtasks[name] = max(subtasks.get(name, score), score)
            total = round(max(sum(subtasks.values()), valid_score(column, result) or 0), 9)
            if total > best:
                best, improvement = total, attempt
        return Cell(
            points=round(column.weight * best, self.decimals),
            solved=solves(column, best),
            tries=len(tried),
            pending=count_pending(attempts),
            seconds=improvement.seconds if improvement else None,
            submission=improvement.id if improvement else None,
        )

    def key(self, points: float, cells: Sequence[tuple[Column, Cell]]) -> tuple[float, ...]:
        return (-points,)

    def finalists(self, attempts: Sequence[Attempt]) -> list[Attempt]:
        return [attempt for attempt, _ in compiled(attempts)]
