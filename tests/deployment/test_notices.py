import json
import re

from tests.live_site import ROOT


def test_every_vendored_library_has_its_notice():
    locked = json.loads((ROOT / "scripts/vendor/package-lock.json").read_text())["packages"]
    shipped = {
        (path.removeprefix("node_modules/"), package["version"])
        for path, package in locked.items()
        if path and "esbuild" not in path
    }
    notices = (ROOT / "arena/web/static/vendor/LICENSES.txt").read_text()
    assert set(re.findall(r"== (\S+) (\S+) \(", notices)) == shipped
