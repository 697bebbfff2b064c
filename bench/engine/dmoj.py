"""A workload in DMOJ's judge, through its command line. Its own start-up is not timed."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import yaml

from bench.engine import workloads
from bench.engine.workloads import Workload

INSTALL = """\
DMOJ is left out. To include it, install libseccomp-dev, then, with Python 3.11:
    python3.11 -m venv ~/dmoj && ~/dmoj/bin/pip install dmoj==4.1.0 numpy==1.26.4
    export DMOJ_CLI=~/dmoj/bin/dmoj-cli"""
LANGUAGES = {"cpp": "CPP20", "python3": "PY3"}
# DMOJ starts Python without its site packages. One thread for BLAS is what Arena sets too.
FOR_NUMPY = """import os, sys
sys.path.append({!r})
os.environ["OPENBLAS_NUM_THREADS"] = "1"
"""
TRUSTED_VALIDATOR = """
def check(output, answer, judge_input, **_):
    return int(output) == sum(map(int, judge_input.split()))
"""


def find_command() -> str | None:
    return shutil.which(os.environ.get("DMOJ_CLI", "dmoj-cli"))


def run(command: str, folder: Path, work: Workload, core: int) -> list[float]:
    """When grading began, and when each test ended."""
    _write_problem(folder / "bench", work)
    # The NumPy in its own environment: its sandbox stops ours, which calls mbind on import.
    libraries = str(Path(command).resolve().parents[1] / "lib/python3.11/site-packages")
    python = Path(command).resolve().with_name("python").resolve()
    settings = {
        "problem_storage_globs": [f"{folder}/*"],
        "runtime": {"g++20": shutil.which("g++"), "python3": str(python)},
        "extra_fs": {
            "PY3": [{"recursive_dir": path} for path in (python.parents[1].as_posix(), libraries)]
        },
        "submission_cpu_affinity": [core] if work.pinned else None,
        "compiler_time_limit": 60,
    }
    (folder / "judge.yml").write_text(yaml.safe_dump(settings))
    opening = FOR_NUMPY.format(libraries) if "numpy" in work.source else ""
    (folder / "source").write_text(opening + workloads.distinct(work))
    limits = ["-tl", str(workloads.SECONDS), "-ml", str(workloads.MEMORY_MIB * 1024)]
    arguments = ["-c", "judge.yml", "--no-ansi", "--skip-self-test", "-e", "CPP20,PY3", "--"]
    arguments += ["submit", *limits, "bench", LANGUAGES[work.language], "source"]
    moments, said = [], []
    with subprocess.Popen(
        [command, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONUNBUFFERED": "1", "HOME": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as judge:
        for line in judge.stdout or ():
            said.append(line)
            if line.startswith("Start grading") or line.split()[3:4] == ["AC"]:
                moments.append(time.perf_counter())
    assert len(moments) == 1 + len(work.tests), "".join(said)
    return moments


def _write_problem(folder: Path, work: Workload) -> None:
    folder.mkdir(exist_ok=True)
    names = {}
    for content in {content for test in work.tests for content in test}:
        names[content] = f"{len(names)}.txt"
        (folder / names[content]).write_bytes(content)
    validator = workloads.PYTHON_VALIDATOR.replace("OUTPUT", "open(sys.argv[2])")
    (folder / "validator.py").write_text(validator.replace("ACCEPTED", "0"))
    (folder / "trusted.py").write_text(TRUSTED_VALIDATOR)
    (folder / "interactor.cpp").write_text(workloads.CPP_INTERACTOR.replace("ACCEPTED", "0"))
    sandboxed = {"name": "bridged", "args": {"files": "validator.py", "lang": "PY3"}}
    checking: dict[str, dict[str, object]] = {
        "tokens": {},
        "floats": {"checker": "floats"},
        "validator": {"checker": "trusted.py" if work.trusted_validator else sandboxed},
        "interactor": {"interactive": {"files": "interactor.cpp", "lang": "CPP20"}},
    }
    tests = [
        {"in": names[given], "out": names[wanted], "points": 1} for given, wanted in work.tests
    ]
    settings = {"test_cases": tests, "output_limit_length": workloads.OUTPUT_MIB << 20}
    (folder / "init.yml").write_text(yaml.safe_dump(settings | checking[work.checking]))
