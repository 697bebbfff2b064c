"""Which cores a worker's slots own."""

import os
from pathlib import Path

# A slot is of no use without the memory for the usual limit.
SLOT_BYTES = 2 << 30
MOST_BESIDE_SITE = 8


def _is_first_thread(cpu: int) -> bool:
    siblings = Path(f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")
    first = siblings.read_text().replace("-", ",").split(",")[0] if siblings.exists() else cpu
    return int(first) == cpu


def choose_cores(slots: int) -> tuple[int, ...]:
    """Whole cores before their second threads, and core 0, which serves interrupts, last."""
    usable = sorted(os.sched_getaffinity(0), key=lambda cpu: (not _is_first_thread(cpu), -cpu))
    return tuple(usable[index % len(usable)] for index in range(slots))


def default_slots(*, beside_site: bool) -> int:
    """One for each whole core, since two threads of a core slow each other."""
    usable = os.sched_getaffinity(0)
    slots = sum(map(_is_first_thread, usable))
    if beside_site:
        slots = min(slots - 1, MOST_BESIDE_SITE)
    slots = max(slots, min(len(usable), 2))
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return max(1, min(slots, round(memory / SLOT_BYTES)))
