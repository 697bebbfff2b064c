"""Each package here is read in a process of bounded memory and CPU time."""

import json
import struct
import subprocess
import sys
import zipfile
import zlib

import pytest

from tests.packages.kit import MINIMAL, MODERN, link, polygon, write_zip

MIB = 1 << 20
READER = """
import json, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from judge.packages import PackageError, read_package
from judge.store import Store
folder, said = pathlib.Path(sys.argv[1]), {}
for path in folder.glob("*.zip"):
    try:
        said[path.stem] = f"{len(read_package(path, Store(folder / 'store'))[0].tests)} tests"
    except PackageError as error:
        said[path.stem] = str(error)
print(json.dumps(said))
"""
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
MERGES = "a0: &a0 {x: y}\n" + "".join(
    f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(60)
)
ENTITIES = '<!DOCTYPE p [<!ENTITY a "aaaa"><!ENTITY b SYSTEM "tests/01">]><problem>&a;&b;</problem>'


def with_files(changes, base=MINIMAL):
    return lambda path: write_zip(path, base | changes)


def claiming(size, packed_size=None, count=1):
    """Entries whose sizes in the index are made up."""

    def write(path):
        with zipfile.ZipFile(write_zip(path, MINIMAL), "a") as archive:
            for number in range(count):
                archive.writestr(f"data/secret/{number}.files/big", b"1" * 50)
                member = archive.filelist[-1]
                member.file_size, member.compress_size = size, packed_size or member.compress_size

    return write


def understated(path):
    """A gigabyte of zeros that claims to be ten bytes."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(bytes(MIB)) + packer.flush(zlib.Z_FULL_FLUSH)
    with zipfile.ZipFile(write_zip(path, MINIMAL), "a") as archive:
        archive.writestr("arena.yaml", block * 1024)
        archive.filelist[-1].compress_type, archive.filelist[-1].file_size = 8, 10


def bzip2(path):
    with zipfile.ZipFile(write_zip(path, MINIMAL), "a", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("arena.yaml", "")


def entries(count):
    def write(path):
        entry = struct.pack("<4s24xH16x", b"PK\1\2", 2) + b"a/"
        end = struct.pack("<4s8xLL2x", b"PK\5\6", len(entry) * count, 0)
        path.write_bytes(entry * count + end)

    return write


def large_test(path):
    with (
        zipfile.ZipFile(write_zip(path, MINIMAL), "a", zipfile.ZIP_DEFLATED, compresslevel=1) as z,
        z.open("data/secret/2.in", "w") as file,
    ):
        for _ in range(100):
            file.write("1 2 3 4 5 6 7 8 9 😀\r\n".encode() * (MIB // 24))
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("data/secret/2.ans", "")


DOUBLING = {link(f"d{n + 1}/{side}"): f"../d{n}" for n in range(15) for side in "abcd"}
CASES = {
    "parent": (with_files({"../escape": ""}), "leads out of the package"),
    "backslashes": (with_files({"a\\..\\..\\escape": ""}), "leads out of the package"),
    "absolute": (with_files({"/tmp/escape": ""}), "leads out of the package"),
    "link out": (with_files({link("notes"): "../escape"}), "outside the package"),
    "absolute link": (with_files({link("notes"): "/escape"}), "outside the package"),
    "link loop": (with_files({link("arena.yaml"): "b", link("b"): "arena.yaml"}), "leads back"),
    "long link": (with_files({link("notes"): "a" * 5000}), "too long"),
    "doubling links": (with_files({"d0/a": ""} | DOUBLING), "at most 100,000 files"),
    "deep path": (with_files({"a/" * 20_000 + "a": ""}), "path is too long"),
    "control name": (with_files({"data/secret/\x1b.in": ""}), "not text"),
    "huge file": (claiming(4000 * MIB), "larger than 512 MiB"),
    "dense file": (claiming(400 * MIB), "like a zip bomb"),
    "huge total": (claiming(60 * MIB, count=300), "expands past"),
    "overlap": (claiming(50, packed_size=1000, count=100), "overlap"),
    "understated": (understated, "arena.yaml: cannot be unpacked"),
    "bzip2": (bzip2, "unusual method"),
    "many entries": (entries(100_001), "at most 100,000 files"),
    "a million entries": (entries(1_000_000), "more than 100,000 files"),
    "yaml aliases": (with_files({"problem.yaml": LAUGHS}), "expand too far"),
    "yaml merges": (with_files({"problem.yaml": MERGES}), "expand too far"),
    "yaml cycle": (with_files({"problem.yaml": "name: &a [*a]"}), "expand too far"),
    "yaml depth": (with_files({"problem.yaml": "a: " + "[" * 900}), "levels deep"),
    "yaml object": (with_files({"problem.yaml": "!!python/name:exit ''"}), "not allowed"),
    "constants": (
        with_files(
            {
                "problem.yaml": MODERN + "constants: {a: " + "x" * 100_000 + "}",
                "statement/problem.en.md": "{{a}}" * 100_000,
            }
        ),
        "constants expand too far",
    ),
    "braces": (with_files({"submissions/submissions.yaml": "'" + "{a,b}" * 40 + "':"}), "at most"),
    "xml entities": (with_files({"problem.xml": ENTITIES}, polygon()), "DOCTYPE"),
    "xml depth": (with_files({"problem.xml": "<a>" * 200_000 + "</a>" * 200_000}, {}), "testset"),
    "an honest large test": (large_test, "3 tests"),
}


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    for name, (write, _) in CASES.items():
        write(folder / f"{name}.zip")
    run = subprocess.run([sys.executable, "-c", READER, folder], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.mark.parametrize("name", CASES)
def test_the_cause_is_named(said, name):
    assert CASES[name][1] in said[name]
