"""Two problems with a recognisable secret in every part, and programs that print them."""

from judge.problem import (
    Baseline,
    Document,
    Generator,
    Group,
    JurySubmission,
    Limits,
    Problem,
    Program,
    Recipe,
    Scoring,
    Test,
    Validator,
)

SCORER = """
import sys
test, feedback = open(sys.argv[1]).read(), sys.argv[3]
if "-input" in test:
    open(feedback + "/judgemessage.txt", "w").write("SECRET-" + "validator " + test)
open(feedback + "/score.txt", "w").write(sys.stdin.read().split()[0])
sys.exit(42)
"""
INTERACTOR = """
import json, sys
test, feedback = open(sys.argv[1]).read(), sys.argv[3]
print(test, end="", flush=True)
input()
with open(feedback + "/trace.jsonl", "w") as trace:
    secret = "SECRET-" + "trace" if "-input" in test else ""
    print(json.dumps({"event": "reveal", "facts": {"Hidden": secret}}), file=trace)
if secret:
    open(feedback + "/judgemessage.txt", "w").write("SECRET-" + "validator " + test)
sys.exit(42)
"""
# Its source holds none of the secrets that it prints, nor the score.
SPY = """# {mark}
import sys
test = input()
secret = "-input" in test
print(int("{digits}"[::-1]) if secret else 1, secret and "SECRET-" + "stdout", test, flush=True)
print(secret and "SECRET-" + "stderr", test, file=sys.stderr)
if test == "generated":
    raise RuntimeError
"""


def spy(mark, score=5):
    return SPY.format(mark=mark, digits=str(score)[::-1])


def problems(store):
    def put(text):
        return store.put(text.encode())

    def program(text):
        return Program({"main.py": put(text)}, "python3")

    tests = (
        Test("sample", "sample/1", put("SECRET-sample\n"), put("1\n"), "sample"),
        Test("secret", "secret/SECRET-test-name", put("SECRET-input\n"), put("SECRET-answer\n")),
    )
    files = {"picture.png": put("SECRET-picture"), "notes.txt": put("SECRET-note")}
    shared = {
        "tests": tests,
        "limits": Limits(time_seconds=10),
        "statements": (
            Document(put("SECRET-statement ![](picture.png) <!-- SECRET-note -->"), files=files),
        ),
    }
    yield Problem(
        "score",
        "SECRET-title",
        scored=True,
        groups=(Group(""), Group("sample"), Group("secret", Scoring("sum"))),
        output_validators=(Validator(program(SCORER)),),
        editorial=Document(put("SECRET-editorial ![](picture.png)"), files=files),
        attachments={"tool.txt": put("SECRET-attachment")},
        starter_code={"python3": put("# SECRET-starter")},
        submissions=(
            JurySubmission("accepted/best.py", program("print(10)  # SECRET-reference")),
            JurySubmission("wrong_answer/no.py", program("# SECRET-rejected-solution")),
        ),
        reference="accepted/best.py",
        baselines=(Baseline("Best", "accepted/best.py"),),
        generators={"any": Generator(program("print('generated')"))},
        public_inputs=Recipe("any"),
        small_inputs=(Recipe("any"),),
        **shared,
    )
    interactor = Validator(program(INTERACTOR))
    yield Problem("game", "SECRET-title", interactive=True, interactor=interactor, **shared)
