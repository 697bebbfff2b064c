"""Find my bug, from the button to the answer, on each shipped wrong answer."""

import time

from bench._report import duration, met, print_table
from tests.live_site import Site
from tests.workspace.desk import add_small, client_of, wrong_answers


def measure(site: Site) -> None:
    rows, times = [], []
    for path in wrong_answers():
        problem = path.parents[2].name
        client, slug = client_of(site, path.stem), add_small(site, problem)
        language = "cpp" if path.suffix == ".cpp" else "python3"
        submission = site.submit(path.stem, slug, path.read_text(), language)
        site.wait_for_verdict(submission)
        began = time.perf_counter()
        found = "Smallest failing input" in client.post(f"/submissions/{submission}/bug/").text
        times.append(time.perf_counter() - began)
        rows.append([problem, path.name, "found" if found else "none", duration(times[-1])])
    print_table("Find my bug", ["Problem", "Submission", "Failing input", "Time"], rows)
    print("\n" + met("Every answer within 10 s", max(times) < 10))
