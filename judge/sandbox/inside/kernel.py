"""System calls that the `os` module lacks."""

import ctypes
import os
import struct

MS_RDONLY, MS_NOSUID, MS_NODEV, MS_NOEXEC = 1, 2, 4, 8
MS_REMOUNT, MS_NOATIME, MS_BIND = 32, 1024, 4096

_MNT_DETACH = 2
_PR_SET_DUMPABLE = 4
_PR_SET_SECCOMP = 22
_SECCOMP_MODE_FILTER = 2
_BPF_INSTRUCTION_BYTES = 8
_CAPABILITY_HEADER = ctypes.create_string_buffer(struct.pack("Ii", 0x20080522, 0))
_NO_CAPABILITIES = bytes(24)

_libc = ctypes.CDLL(None, use_errno=True)
_prctl, _capset, _fflush = _libc.prctl, _libc.capset, _libc.fflush


def _check(result: int, call: str) -> None:
    if result != 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{call}: {os.strerror(number)}")


def mount(source: str, target: str, kind: str, flags: int, options: str = "") -> None:
    names = source.encode(), target.encode(), kind.encode()
    _check(_libc.mount(*names, ctypes.c_ulong(flags), options.encode()), f"mount {target}")


def detach(target: str) -> None:
    """Descriptors keep the file system alive; it is freed when the last one closes."""
    _check(_libc.umount2(target.encode(), _MNT_DETACH), f"umount {target}")


def set_dumpable(dumpable: bool) -> None:
    _check(_prctl(_PR_SET_DUMPABLE, dumpable, 0, 0, 0), "prctl")


def drop_capabilities() -> None:
    _check(_capset(_CAPABILITY_HEADER, _NO_CAPABILITIES), "capset")


def install_filter(program: bytes) -> None:
    code = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // _BPF_INSTRUCTION_BYTES, ctypes.addressof(code))
    _check(_prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, header, 0, 0), "seccomp")


def flush_c_streams() -> None:
    _fflush(None)
