"""The system calls that a cell may make. Any other fails with ENOSYS, as on an older kernel.

Left out on purpose: sockets, new namespaces, tracing, io_uring, keyrings, extended attributes,
changing priority or affinity, and memory that outlives a process or hides from /proc (memfd,
System V and POSIX IPC). The list is the same in every accounting mode, so verdicts are too.
"""

import errno
import mmap
import os
import socket
from typing import Any

from judge.sandbox.records import SandboxError

_ALLOWED = """
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile
    copy_file_range open openat creat close close_range dup dup2 dup3 pipe pipe2 fcntl flock ioctl
    fsync fdatasync truncate ftruncate fallocate fadvise64 readahead
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 getdents getdents64
    getcwd chdir fchdir readlink readlinkat mkdir mkdirat rmdir unlink unlinkat rename renameat
    renameat2 link linkat symlink symlinkat chmod fchmod fchmodat chown fchown lchown fchownat
    mknod mknodat umask utime utimes utimensat futimesat
    brk mmap munmap mremap mprotect madvise mincore msync membarrier get_mempolicy
    fork vfork execve execveat exit exit_group wait4 waitid pidfd_open pidfd_send_signal
    set_tid_address set_robust_list rseq arch_prctl prctl futex futex_waitv restart_syscall
    kill tkill tgkill rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend
    rt_sigtimedwait sigaltstack signalfd signalfd4 pause alarm getitimer setitimer
    timer_create timer_settime timer_gettime timer_getoverrun timer_delete
    timerfd_create timerfd_settime timerfd_gettime
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    select pselect6 poll ppoll epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2 eventfd eventfd2
    sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt
    getpid getppid gettid getpgid getpgrp getsid setpgid setsid getuid geteuid getgid getegid
    getresuid getresgid getgroups capget getrlimit setrlimit getrusage getpriority getcpu
    sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max
    sched_get_priority_min sysinfo uname getrandom
"""
# These do nothing without the capabilities that only the supervisor has.
_FOR_THE_SUPERVISOR = "mount umount2 setresuid setresgid capset"

_NEW_NAMESPACES = 0x7E020000
_MAP_NORESERVE = 0x4000

PHYSICAL_BYTES = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def compile_filters() -> list[bytes]:
    """To be installed together. Of their answers to a call, the kernel takes the strictest."""
    try:
        import pyseccomp as scmp
    except RuntimeError as error:
        raise SandboxError("libseccomp is missing.", "sudo apt install libseccomp2") from error

    def masked(argument: int, mask: int, value: int) -> object:
        return scmp.Arg(argument, scmp.MASKED_EQ, mask, value)

    rules = scmp.SyscallFilter(scmp.ERRNO(errno.ENOSYS))
    rules.set_attr(scmp.Attr.ACT_BADARCH, scmp.KILL_PROCESS)
    for name in f"{_ALLOWED} {_FOR_THE_SUPERVISOR}".split():
        # Negative for a call that this architecture or this libseccomp lacks.
        if scmp.resolve_syscall(scmp.Arch.NATIVE, name) >= 0:
            rules.add_rule(scmp.ALLOW, name)
    rules.add_rule(scmp.ALLOW, "clone", masked(0, _NEW_NAMESPACES, 0))
    rules.add_rule(scmp.ALLOW, "prlimit64", scmp.Arg(0, scmp.EQ, 0))
    rules.add_rule(scmp.ALLOW, "socketpair", scmp.Arg(0, scmp.EQ, socket.AF_UNIX))

    # The kernel refuses a request for more than the machine has, and the crash that follows would
    # look like any other. Ending the program with SIGSYS tells the two apart. A filter of its own,
    # because libseccomp 2.5 never finishes merging this rule with its opposites.
    greed = scmp.SyscallFilter(scmp.ALLOW)
    greed.add_rule(
        scmp.KILL_PROCESS,
        "mmap",
        scmp.Arg(1, scmp.GT, PHYSICAL_BYTES),
        masked(2, mmap.PROT_WRITE, mmap.PROT_WRITE),
        masked(3, _MAP_NORESERVE, 0),
    )
    return [_export(greed), _export(rules)]


def _export(rules: Any) -> bytes:
    with os.fdopen(os.memfd_create("filter"), "w+b") as exported:
        rules.export_bpf(exported)
        exported.seek(0)
        return exported.read()
