"""What participants are given of a problem's samples."""

from dataclasses import dataclass

from arena.dispatch.store import site_store
from judge.grading.showing import Excerpt, excerpt
from judge.problem import Problem
from judge.store import EMPTY, Hash


@dataclass(frozen=True)
class Sample:
    input: Excerpt
    output: Excerpt
    interaction: Excerpt
    description: str


def shown_samples(manifest: Problem) -> list[Sample]:
    """An interactive sample's input is the judge's secret, so only its dialogue is shown."""
    store = site_store()
    return [
        Sample(
            excerpt(store, test.shown_input or test.input),
            excerpt(store, test.shown_output or test.answer),
            excerpt(store, test.interaction),
            test.description,
        )
        for test in manifest.samples
        if test.interaction or test.shown_input or not manifest.interactive
    ]


def sample_files(manifest: Problem) -> dict[str, Hash]:
    named: dict[str, Hash | None] = {}
    for number, test in enumerate(manifest.samples, 1):
        named[f"{number}.interaction"] = test.interaction
        if not manifest.interactive:
            named[f"{number}.in"] = test.input
            named[f"{number}.ans"] = test.shown_output or test.answer
    return {name: digest for name, digest in named.items() if digest and digest != EMPTY}
