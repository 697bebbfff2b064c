"""What participants wait for: moves in play, the first moves of a watched run, the bug search.

Usage: python -m bench live [play] [watch] [bugs] [pages]. It starts a site of its own.
"""

import sys
import tempfile
from pathlib import Path

from bench.live import bugs, pages, play, watch
from tests.live_site import Site

PARTS = {"play": play, "watch": watch, "bugs": bugs, "pages": pages}

with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
    for name, part in PARTS.items():
        if name in (sys.argv[1:] or PARTS):
            part.measure(site)
