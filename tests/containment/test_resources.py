import pytest

from judge.problem import MIB
from judge.results import Verdict

GREEDY = r"""
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(void) {
    long megabytes;
    char what[16];
    scanf("%s %ld", what, &megabytes);
    if (!strcmp(what, "read")) { static char b[1 << 16]; while (read(0, b, sizeof b) > 0); }
    if (!strcmp(what, "assert")) assert(0);
    volatile char *block = malloc(megabytes << 20);
    for (long i = 0; i < megabytes << 20 && i < 600 << 20; i += 4096) block[i] = 1;
}
"""


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        ("touch 110", Verdict.AC),
        ("touch 145", Verdict.MLE),
        ("touch 600", Verdict.MLE),
        ("touch 9000000", Verdict.MLE),
        ("assert 0", Verdict.RTE),
    ],
)
def test_memory_is_limited_by_use_and_a_refusal_counts(yard, given, verdict):
    problem = yard.problem(yard.test(given), seconds=60)
    assert yard.result(problem, GREEDY, "c").verdict == verdict


def test_a_large_input_is_not_the_programs_memory(yard):
    problem = yard.problem(yard.test(b"read 0\n" + b"x" * (140 * MIB)), seconds=60)
    result = yard.result(problem, GREEDY, "c")
    assert result.verdict == Verdict.AC
    assert result.memory_bytes < 4 * MIB


def test_the_memory_of_all_processes_is_summed(yard):
    source = """
        import os, time
        for _ in range(4):
            if os.fork() == 0:
                held = b"x" * (50 << 20)
                time.sleep(100)
                os._exit(0)
        os.wait()
    """
    assert yard.verdict(source) == Verdict.MLE


def test_memory_that_forks_share_counts_once(yard):
    source = """
        import os, time
        held = b"x" * (60 << 20)
        for _ in range(4):
            if os.fork() == 0:
                time.sleep(0.15)
                os._exit(0)
        os.wait()
    """
    assert yard.verdict(source) == Verdict.AC


def test_processes_are_limited(yard):
    source = """
        import os, time
        for made in range(200):
            try:
                if os.fork() == 0:
                    time.sleep(100)
                    os._exit(0)
            except BlockingIOError:
                break
        print(made)
    """
    assert 60 <= int(yard.printed(source)) <= 64


def test_threads_are_limited(yard):
    source = """
        import threading, time
        for _ in range(200):
            threading.Thread(target=time.sleep, args=(100,), daemon=True).start()
    """
    assert yard.verdict(source) == Verdict.RTE


@pytest.mark.parametrize("stream", [1, 2])
def test_output_is_limited_even_if_errors_are_ignored(yard, stream):
    source = f"""
        import os
        for _ in range(1000):
            try: os.write({stream}, b" " * 65536)
            except OSError: pass
    """
    assert yard.verdict(source) == Verdict.OLE


@pytest.mark.parametrize(("size", "most"), [(MIB // 2, 128), (0, 16384)])
def test_scratch_space_is_limited_in_bytes_and_in_files(yard, size, most):
    source = f"""
        import errno, os
        try:
            for made in range({most} + 100):
                file = os.open(str(made), os.O_CREAT | os.O_WRONLY)
                os.write(file, bytes({size}))
                os.close(file)
        except OSError as error:
            print(errno.errorcode[error.errno])
    """
    assert yard.printed(source) == "ENOSPC"


def test_the_time_of_children_is_charged_though_nobody_collects_them(yard):
    source = """
        import os, signal, time
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        for _ in range(5):
            if os.fork() == 0:
                while time.process_time() < 0.15: pass
                os._exit(0)
            try: os.wait()
            except ChildProcessError: pass
    """
    assert yard.verdict(source, seconds=0.3) == Verdict.TLE


def test_a_program_that_stops_itself_runs_out_of_time(yard):
    source = "import os, signal; os.kill(0, signal.SIGSTOP)"
    assert yard.verdict(source, seconds=0.01) == Verdict.TLE


def test_limits_cannot_be_raised(yard):
    source = """
        import resource
        for kind in resource.RLIMIT_NPROC, resource.RLIMIT_FSIZE, resource.RLIMIT_NOFILE:
            try: resource.setrlimit(kind, (1 << 30, 1 << 30))
            except (ValueError, OSError): print("refused")
    """
    assert yard.printed(source).split() == ["refused"] * 3
