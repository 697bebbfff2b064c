"""Small packages, as the content of each file by its path."""

import zipfile

MODERN = "problem_format_version: 2025-09\nname: Sum\n"
TIMED = MODERN + "limits: {time_limit: 5}\n"
SUM = "print(sum(map(int, input().split())))\n"
MINIMAL = {
    "problem.yaml": MODERN,
    "statement/problem.en.md": "Add $a$ and $b$.\n",
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/1.in": "2 2\n",
    "data/secret/1.ans": "4\n",
    "submissions/accepted/sum.py": SUM,
}
NO_LOOSE_TEST = {"data/secret/1.in": None, "data/secret/1.ans": None}

# One too many earns half marks.
CHECKER = """import sys
got, wanted = (int(open(name).read()) for name in sys.argv[2:4])
if got == wanted + 1:
    print("points 50 quitp", file=sys.stderr)
sys.exit(0 if got == wanted else 7 if got == wanted + 1 else 1)
"""
PLAIN_CHECKER = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n"
POLYGON_XML = """<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="sum">
  <names><name language="russian" value="Сумма"/><name language="english" value="Sum"/></names>
  <statements>
    <statement language="english" path="statements/english/problem.tex" type="application/x-tex"/>
  </statements>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>4500</time-limit>
      <memory-limit>268435456</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>{tests}</tests>
      <groups>{groups}</groups>
    </testset>
  </judging>
  <files><executables>
    <executable><source path="files/gen.py" type="python.3"/></executable>
  </executables></files>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
    {interactor}
    <validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
    <solutions>
      <solution tag="wrong-answer"><source path="solutions/small.py" type="python.3"/></solution>
      <solution tag="main"><source path="solutions/sum.py" type="python.3"/></solution>
      <solution tag="accepted"><source path="solutions/sum.dpr" type="delphi.7"/></solution>
    </solutions>
  </assets>
</problem>
"""
POLYGON_STATEMENT = r"""\begin{problem}{Sum of $\{a\}$}{stdin}{stdout}{1 s}{256 MB}
Add \t{a} and $b$.
\InputFile
Two numbers.
\Example
\begin{example}
\exmpfile{example.01}{example.01.a}%
\end{example}
\end{problem}
"""
POLYGON_TESTS = '<test sample="true"/><test cmd="gen 3 4"/><test cmd="gen 50 60" from-file="3"/>'


def polygon(tests=POLYGON_TESTS, groups="", interactor=""):
    return {
        "problem.xml": POLYGON_XML.format(tests=tests, groups=groups, interactor=interactor),
        "statements/english/problem.tex": POLYGON_STATEMENT,
        "files/check.py": PLAIN_CHECKER,
        "files/val.py": "import sys\nsys.exit(len(input().split()) != 2)\n",
        "files/gen.py": "import sys\na, b = sys.argv[1:]\n"
        "print(a, b, file=open('3', 'w') if a == '50' else None)\n",
        "solutions/sum.py": SUM,
        "solutions/small.py": "print(sum(map(int, input().split())) % 100)\n",
        "solutions/sum.dpr": "begin end.",
        "tests/01": "1 2\r\n",
        "tests/01.a": "3\r\n",
        "tests/02": "3 4\n",
        "tests/02.a": "7\n",
        "tests/03": "50 60\n",
        "tests/03.a": "110\n",
    }


def write_zip(path, files):
    """None leaves a file out."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            if content is not None:
                archive.writestr(name, content)
    return path


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o120777 << 16
    return member
