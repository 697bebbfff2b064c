import os
import socket
from pathlib import Path

import pytest

from judge.results import Verdict

REPOSITORY = Path(__file__).parents[2]


def test_nothing_of_the_judge_is_in_sight(yard):
    answer = yard.store.path(yard.put("the answer"))
    solver = REPOSITORY / "problems/feed/submissions/accepted/reference.py"
    paths = [str(path) for path in (answer, solver, REPOSITORY / "judge", "/etc/passwd", "/sys")]
    assert all(map(os.path.exists, paths))
    source = f"""
        import os
        roots = "", "/proc/1/root", "/proc/self/root", "/proc/self/fd/0/../.."
        print([p for p in {paths} for root in roots if os.path.exists(root + p)])
        print(os.listdir("/data"), os.listdir("/feedback"))
    """
    assert yard.printed(source) == "[]\n[] []"


def test_the_environment_is_not_inherited(yard, monkeypatch):
    monkeypatch.setenv("ARENA_REDIS_URL", "hunter2")
    seen = yard.printed("import os; print(os.environ, open('/proc/self/environ').read())")
    assert "LANG" in seen
    assert "hunter2" not in seen


def test_the_input_file_cannot_be_rewritten(yard):
    source = """
        import os
        try: os.fchmod(0, 0o666)
        except OSError: pass
        for change in (lambda f: os.write(f, b"forged"), lambda f: os.ftruncate(f, 0)):
            try: change(os.open("/proc/self/fd/0", os.O_WRONLY))
            except OSError: print("refused")
        print(input())
    """
    assert yard.printed(source, "genuine").split() == ["refused", "refused", "genuine"]
    assert yard.store.read(yard.test("genuine").input) == b"genuine"


def test_a_validator_cannot_rewrite_the_answer(yard):
    validator = yard.validator("""
        for attempt in (lambda: answer.chmod(0o666), lambda: answer.write_text("forged")):
            try: attempt()
            except OSError: continue
            sys.exit(43)
        sys.exit(42)
    """)
    problem = yard.problem(yard.test("", "genuine"), output_validators=(validator,), seconds=60)
    assert yard.result(problem, "pass").verdict == Verdict.AC


def test_an_earlier_test_leaves_nothing(yard):
    source = """
        import builtins, os, signal, time
        clean = (
            os.listdir("/tmp") == ["main.py"] and os.listdir("/feedback") == []
            and [name for name in os.listdir("/proc") if name.isdigit()] == [str(os.getpid())]
            and not hasattr(builtins, "note") and "NOTE" not in os.environ
        )
        print("clean" if clean else "dirty", flush=True)
        builtins.note = os.environ["NOTE"] = "left"
        for folder in "/tmp", "/dev/shm", "/feedback":
            open(f"{folder}/note", "w").close()
        if os.fork() == 0:
            os.setsid()
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            if os.fork() == 0:
                time.sleep(100)
            os._exit(0)
        os.wait()
    """
    tests = [yard.test("", "clean", f"secret/{number}") for number in range(3)]
    results = yard.grade(yard.problem(*tests, seconds=60), source)
    assert [result.verdict for result in results] == [Verdict.AC] * 3


def test_no_other_folder_can_be_written(yard):
    source = """
        for folder in ("", "/program", "/data", "/dev", "/usr/lib", "/libraries/numpy",
                       "/supervisor"):
            try: open(f"{folder}/note", "w")
            except OSError: continue
            print(folder)
    """
    assert yard.printed(source) == ""


def test_a_fork_finds_no_earlier_input_or_output_in_memory(yard):
    source = """
        word = input()
        if word != "search":
            print(word)
            exit()
        import re
        pattern, found = re.compile(rb"classifie[d]-[0-9]+"), []
        with open("/proc/self/mem", "rb", 0) as memory:
            for line in open("/proc/self/maps").readlines():
                span, mode = line.split()[:2]
                start, end = (int(part, 16) for part in span.split("-"))
                if mode.startswith("rw"):
                    memory.seek(start)
                    found += pattern.findall(memory.read(end - start))
        print(found)
    """
    tests = yard.test("classified-1", "classified-1"), yard.test("search", "[]", "secret/2")
    results = yard.grade(yard.problem(*tests, seconds=60), source)
    assert [result.verdict for result in results] == [Verdict.AC] * 2


@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
def test_a_listener_on_the_host_cannot_be_reached(yard, family):
    with socket.socket(getattr(socket, family)) as listener:
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else "")
        listener.listen()
        listener.setblocking(False)
        source = f"import socket; socket.socket(socket.{family}).connect({listener.getsockname()})"
        assert yard.verdict(source) == Verdict.RTE
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_socket_pair_cannot_be_pointed_at_the_host(yard):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("")
        listener.setblocking(False)
        source = f"""
            import socket
            socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"hi", {listener.getsockname()})
        """
        assert yard.verdict(source) == Verdict.RTE
        with pytest.raises(BlockingIOError):
            listener.recv(2)
