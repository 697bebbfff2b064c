"""What to do when a host will not let us build a cell."""

from pathlib import Path

_SWITCHES = (
    ("kernel.apparmor_restrict_unprivileged_userns", "1", "0"),
    ("kernel.unprivileged_userns_clone", "0", "1"),
    ("user.max_user_namespaces", "0", "15000"),
)
_REFUSALS = ("not permitted", "permission", "namespace")
_CONTAINER_MARKS = ("/.dockerenv", "/run/.containerenv")
_CONTAINER_OPTIONS = (
    "run the container as an ordinary user, with --security-opt seccomp=unconfined "
    "--security-opt apparmor=unconfined --security-opt systempaths=unconfined"
)


def remedy_for(reason: str, sysctl: Path = Path("/proc/sys")) -> str:
    """`reason` is the last line that bubblewrap or the supervisor printed."""
    if not any(word in reason.lower() for word in _REFUSALS):
        return ""
    for name, blocking, wanted in _SWITCHES:
        switch = sysctl / name.replace(".", "/")
        if switch.exists() and switch.read_text().strip() == blocking:
            return (
                f"echo {name}={wanted} | sudo tee /etc/sysctl.d/60-arena.conf "
                "&& sudo sysctl --system"
            )
    if any(Path(mark).exists() for mark in _CONTAINER_MARKS):
        return _CONTAINER_OPTIONS
    return "allow this user to create user, mount and network namespaces"
