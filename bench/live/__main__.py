"""What participants wait for: moves in play, the first moves of a watched run, the bug search.

Usage: python -m bench live [play] [watch] [trace] [bugs] [pages]. It starts a site of its own.
"""

import sys
import tempfile
from pathlib import Path

from bench.live import bugs, pages, play, trace, watch
from tests.live_site import Site

ON_A_SITE = {"play": play, "watch": watch, "bugs": bugs, "pages": pages}

wanted = sys.argv[1:] or [*ON_A_SITE, "trace"]
if parts := [part for name, part in ON_A_SITE.items() if name in wanted]:
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        for part in parts:
            part.measure(site)
if "trace" in wanted:
    trace.measure()
