"""TeX formulas as MathML."""

from functools import cache

from math_core import LatexToMathML


def mathml(latex: str, is_display: bool) -> str:
    return _converter().convert_with_local_state(latex, displaystyle=is_display)


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(continue_on_error=True, allow_unreliable_rendering=True, fancy_error=False)
