"""The cell's writable folders, each a small tmpfs that is replaced once a run has touched it."""

import os

from . import kernel

_FLAGS = kernel.MS_NOSUID | kernel.MS_NODEV | kernel.MS_NOATIME
_MAX_FILES = 16384


class Scratch:
    def __init__(self, path: str, size: int, owner: tuple[int, int], links: dict[str, str]) -> None:
        self.path = path
        self.options = f"size={size},nr_inodes={_MAX_FILES},mode=755,uid={owner[0]},gid={owner[1]}"
        self.links = {f"{path}/{name}": target for name, target in links.items()}
        self._mount()

    def open(self) -> int:
        return os.open(self.path, os.O_RDONLY | os.O_DIRECTORY)

    def renew(self) -> bool:
        """Most runs write nothing, and an unmount interrupts every core, so look first."""
        try:
            if self._state() == self.pristine:
                return False
        except PermissionError:
            pass  # The run changed the folder's mode.
        kernel.detach(self.path)
        self._mount()
        return True

    def _mount(self) -> None:
        kernel.mount("scratch", self.path, "tmpfs", _FLAGS, self.options)
        for link, target in self.links.items():
            os.symlink(target, link)
        # The kernel's timestamps are coarse, but any change moves them away from zero.
        os.utime(self.path, (0, 0))
        self.pristine = self._state()

    def _state(self) -> object:
        names = sorted(os.listdir(self.path))
        if len(names) != len(self.links):
            return None
        found = map(os.lstat, [self.path, *(f"{self.path}/{name}" for name in names)])
        return names, [(*s, s.st_atime_ns, s.st_mtime_ns, s.st_ctime_ns) for s in found]


def mount_data(path: str, spare_path: str) -> int:
    """Mounts a folder that is read-only in the cell, and returns a descriptor that can write it."""
    kernel.mount("data", spare_path, "tmpfs", _FLAGS, "mode=755")
    writable = os.open(spare_path, os.O_RDONLY | os.O_DIRECTORY)
    kernel.mount(spare_path, path, "", kernel.MS_BIND)
    kernel.mount("", path, "", kernel.MS_REMOUNT | kernel.MS_BIND | kernel.MS_RDONLY | _FLAGS)
    kernel.detach(spare_path)
    return writable
