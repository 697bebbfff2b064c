"""The suite under cgroup v2, on Debian's kernel in QEMU, which sees this machine's files read-only.

It needs: sudo apt install qemu-system-x86 linux-image-amd64 busybox-static cpio
"""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.containment import hosts

MODULES = ("virtio_pci", "9pnet_virtio", "9p")
# Root starts alone in a cgroup, as a service does, and must move aside to enable controllers.
INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
for module in /modules/*; do insmod $module; done
mount -t 9p -o ro,trans=virtio,version=9p2000.L,cache=loose,msize=512000 host /host
mount -t proc proc /host/proc
mount -t sysfs sys /host/sys
mount -t devtmpfs dev /host/dev
mount -t cgroup2 cgroup2 /host/sys/fs/cgroup
mount -t tmpfs -o mode=755 run /host/run
echo +memory >/host/sys/fs/cgroup/cgroup.subtree_control
mkdir /host/sys/fs/cgroup/service /host/run/home
cp /suite /bin/busybox /host/run/
exec switch_root /host /bin/sh -c 'sh /run/suite; echo "EXIT $?"; /run/busybox poweroff -f'
"""


def initial_ram_disk(folder, kernel, command):
    release = kernel.name.removeprefix("vmlinuz-")
    root = folder / "root"
    for name in ("bin", "modules", "host"):
        (root / name).mkdir(parents=True)
    shutil.copy(shutil.which("busybox"), root / "bin")
    plan = ["/sbin/modprobe", "--show-depends", "--all", "-S", release, *MODULES]
    steps = map(str.split, subprocess.check_output(plan, text=True).splitlines())
    for number, module in enumerate(dict.fromkeys(s[1] for s in steps if s[0] == "insmod")):
        shutil.copy(module, root / "modules" / f"{number:02}-{Path(module).name}")
    (root / "init").write_text(INIT)
    (root / "init").chmod(0o755)
    (root / "suite").write_text(
        f"cd {shlex.quote(str(hosts.REPOSITORY))}\n"
        f"echo 0 >/sys/fs/cgroup/service/cgroup.procs\nexec {shlex.join(command)}\n"
    )
    subprocess.run("find . | cpio -o --quiet -H newc >../initrd", shell=True, cwd=root, check=True)
    return folder / "initrd"


@pytest.mark.slow
@pytest.mark.timeout(3600)
@pytest.mark.parametrize("user", ["root", "ordinary user"])
def test_the_suite_passes_under_cgroup_v2(tmp_path, user):
    kernel = max(Path("/boot").glob("vmlinuz-*-amd64"), default=None)
    if not kernel or not all(map(shutil.which, ("qemu-system-x86_64", "busybox", "cpio"))):
        pytest.skip(__doc__.splitlines()[-1])
    command = hosts.SUITE
    if user != "root":
        command = [sys.executable, "-m", "tests.containment.hosts"]
    environment = hosts.environment("/run/home", "cgroup-v2")
    command = ["env", "-i", *(f"{name}={value}" for name, value in environment.items()), *command]
    console = tmp_path / "console"
    subprocess.run(
        [
            *("qemu-system-x86_64", "-accel", "tcg", "-cpu", "Nehalem", "-m", "2048"),
            *("-nodefaults", "-nic", "none", "-display", "none", "-no-reboot"),
            *("-serial", f"file:{console}", "-kernel", kernel),
            *("-initrd", initial_ram_disk(tmp_path, kernel, command)),
            *("-append", "console=ttyS0 quiet panic=-1 mitigations=off"),
            "-virtfs",
            "local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap",
        ],
        check=True,
    )
    printed = console.read_text(errors="replace")
    assert "EXIT 0" in printed, printed
