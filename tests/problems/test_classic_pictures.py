from xml.etree import ElementTree

import pytest

from tests.problems.classics import NAMES, generate, recipes, run, samples

HARMLESS = {"svg", "g", "rect", "path", "text", "tspan"}
GARBAGE = [b"", b"<script>1</script>", b'"&\x00\x1b\xff ]]>', b"-1 nan 1e999 " + b"9" * 5000]


def draw(problem, case, output, folder):
    (folder / "in").write_text(case.input)
    (folder / "ans").write_text(case.answer)
    program = "output_visualizer" + ("/before_and_after.py" if problem == "feed" else "")
    assert run(problem, program, folder / "in", folder / "ans", folder, stdin=output).code == 0
    picture = ElementTree.parse(folder / "teamimage.svg").getroot()
    assert {element.tag.partition("}")[2] for element in picture.iter()} <= HARMLESS
    return "".join(picture.itertext())


@pytest.mark.parametrize("problem", NAMES)
@pytest.mark.parametrize("output", GARBAGE, ids=["empty", "markup", "binary", "numbers"])
def test_any_output_gives_a_well_formed_picture_without_script(problem, output, tmp_path):
    for case in samples(problem):
        assert draw(problem, case, output, tmp_path)


@pytest.mark.parametrize(
    ("problem", "sample", "output", "expected"),
    [
        ("typos", 2, "-1", "The answer is 2. You printed -1.internationalisation→ inter"),
        ("typos", 3, "<b>", "You printed <b>.No chain of up to four errors"),
        ("feed", 2, "0 3 1 4 2 6 5", "Your feed is the best one."),
        ("feed", 2, "0 3 1 4 2 6 5 7", "differs from the best at position 7."),
        ("alignment", 2, "0.25", "The answer is 0.200961. You printed 0.25."),
        ("clustering", 0, "1 " * 60 + "0 " * 39, "89 of 100 labels are right"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_picture_says_how_the_output_did(problem, sample, output, expected, tmp_path):
    assert expected in draw(problem, samples(problem)[sample], output, tmp_path)


@pytest.mark.parametrize(
    ("problem", "name"),
    [("feed", "09-runs"), ("alignment", "06-medium"), ("clustering", "04-many-letters")],
)
def test_a_large_test_gives_a_small_file(problem, name, tmp_path):
    case = generate(problem, recipes(problem)[name], seed=1)
    draw(problem, case, case.answer[: len(case.answer) // 2], tmp_path)
    assert (tmp_path / "teamimage.svg").stat().st_size < 400_000
