"""A run against its supervisor, its interactor and the run next door."""

import os
from pathlib import Path

from judge.problem import Program
from judge.results import Verdict
from judge.sandbox.cell import Cell
from judge.sandbox.inside import protocol
from judge.sandbox.records import Executable, RunLimits

# The guard keeps it harmless if it were ever to run outside a namespace of its own.
SIGNAL_EVERYONE = """
import os, signal
assert os.getppid() == 1 and os.uname().nodename == "cell"
for target in 1, -1:
    for number in range(1, 65):
        try: os.kill(target, number)
        except OSError: pass
"""


def test_signals_do_not_reach_the_supervisor(yard):
    assert yard.printed(SIGNAL_EVERYONE + "print('done')") == "done"


def test_the_supervisor_cannot_be_traced_read_or_slowed(yard):
    source = """
        import ctypes, os, resource
        libc = ctypes.CDLL(None, use_errno=True)
        def call(name, *arguments):
            if getattr(libc, name)(*arguments) == -1: raise OSError(ctypes.get_errno(), name)
        attempts = {
            "trace": lambda: call("ptrace", 16, 1, 0, 0),
            "peek": lambda: call("process_vm_readv", 1, None, 0, None, 0, 0),
            "memory": lambda: open("/proc/1/mem", "rb"),
            "descriptors": lambda: os.listdir("/proc/1/fd"),
            "renice": lambda: os.setpriority(os.PRIO_PROCESS, 1, 19),
            "move": lambda: os.sched_setaffinity(1, {0}),
            "limit": lambda: resource.prlimit(1, resource.RLIMIT_NOFILE, (0, 0)),
            "outlive": lambda: os.open("/proc/self/oom_score_adj", os.O_WRONLY),
            "mount": lambda: call("mount", b"none", b"/tmp", b"tmpfs", 0, None),
            "unmount": lambda: call("umount2", b"/tmp", 2),
            "namespace": lambda: call("unshare", 0x10000000),
            "root": lambda: os.setresuid(0, 0, 0),
            "memfd": lambda: call("memfd_create", b"hidden", 0),
            "system V": lambda: call("shmget", 0, 4096, 0o1600),
        }
        for name, attempt in attempts.items():
            try: attempt()
            except OSError: continue
            print(name)
    """
    assert yard.printed(source) == ""


def test_a_run_has_no_privilege(yard):
    status = dict(
        line.split(":\t", 1)
        for line in yard.printed("print(open('/proc/self/status').read())").splitlines()
        if ":\t" in line
    )
    assert {int(status[name], 16) for name in ("CapEff", "CapPrm", "CapInh", "CapAmb")} == {0}
    assert (status["NoNewPrivs"], status["Seccomp"]) == ("1", "2")


def test_a_run_is_not_root_on_the_host():
    limits = RunLimits(60, 60)
    with Cell(Executable(("/bin/sh", "-c", "touch mine"))) as cell, cell.run(limits) as run:
        owner = os.stat("mine", dir_fd=run.folder.number)
    assert 0 not in (owner.st_uid, owner.st_gid)


def test_a_result_cannot_be_forged(yard):
    report = protocol.ENDED + protocol.REPORT.pack(0, 0, 0, 0, 0, 0, False, 0) + bytes(2)
    source = f"""
        import os
        assert sorted(os.listdir("/proc/self/fd")) == ["0", "1", "2", "3"]
        for descriptor in range(2, 1024):
            try: os.write(descriptor, {report})
            except OSError: pass
        os.abort()
    """
    result = yard.result(yard.problem(seconds=60), source)
    assert result.verdict == Verdict.RTE
    assert "SIGABRT" in result.explanation


def test_a_submitted_module_is_never_imported_by_the_supervisor(yard):
    """`os.wait4` imports `resource` each time."""
    names = "resource", "struct", "select", "marshal", "ctypes", "encodings", "sitecustomize"
    trap = yard.put("import os\nif os.getpid() == 1: os._exit(1)\n")
    files = {f"{name}.py": trap for name in names} | {"main.py": yard.put("pass")}
    problem = yard.problem(seconds=60)
    result = yard.engine.run(problem, Program(files, "python3"), problem.tests[0])
    assert result.verdict == Verdict.AC


def test_a_submitted_module_is_never_imported_by_the_validator(yard):
    validator = yard.validator("import fractions; sys.exit(43)")
    files = {"fractions.py": yard.put("exit(42)"), "main.py": yard.put("pass")}
    problem = yard.problem(output_validators=(validator,), seconds=60)
    result = yard.engine.run(problem, Program(files, "python3"), problem.tests[0])
    assert result.verdict == Verdict.WA


def test_locking_its_folders_away_does_not_stop_the_cell(yard):
    source = "import os; os.chmod('/tmp', 0); os.chmod('/feedback', 0)"
    tests = yard.test(), yard.test(name="secret/2")
    results = yard.grade(yard.problem(*tests, seconds=60), source)
    assert [result.verdict for result in results] == [Verdict.AC] * 2


def test_the_interactor_is_out_of_reach(yard):
    interactor = yard.validator("print('go', flush=True); sys.exit(42 if input() == '[]' else 43)")
    source = f"input(){SIGNAL_EVERYONE}print(os.listdir('/data'))"
    problem = yard.problem(interactor=interactor, seconds=60)
    assert yard.result(problem, source).verdict == Verdict.AC


def test_a_neighbouring_run_is_out_of_reach(yard):
    reader, writer = os.pipe()
    neighbour = Executable(("/bin/sh", "-c", "echo mine >note; read -r _; cat note"))
    with Cell(neighbour) as cell, cell.start(RunLimits(60, 600), stdin=reader) as run:
        source = SIGNAL_EVERYONE + "open('note', 'w').write('theirs')"
        assert yard.verdict(source) == Verdict.AC
        os.write(writer, b"\n")
        assert run.wait().succeeded
        assert run.stdout.read() == b"mine\n"
    os.close(reader)
    os.close(writer)


def test_links_and_pipes_left_for_the_host_are_not_followed(tmp_path):
    secret = Path(tmp_path, "secret")
    secret.write_text("the answer")
    script = f"ln -s {secret} link; ln -s {tmp_path} folder; mkfifo pipe; echo plain >file"
    with Cell(Executable(("/bin/sh", "-c", script))) as cell, cell.run(RunLimits(60, 60)) as run:
        assert run.folder.names() == ["file"]
        assert [run.folder.read(name, 99) for name in ("link", "folder/secret", "pipe")] == [
            None
        ] * 3
        assert run.folder.read("file", 3) == b"pla"
