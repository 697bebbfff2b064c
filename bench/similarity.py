"""The similarity report on 2,000 submissions to one problem, from the click to the result."""

import statistics
import tempfile
import time
from pathlib import Path

import httpx

from bench._report import duration, met, print_table

SUBMISSIONS = 2000
COPIES = 20


def fill(slug: str, extension: str) -> tuple[int, int]:
    """Everyone starts from one template. The last few hand in the first few's work, disguised."""
    from django.db import transaction

    from tests.similarity.classroom import hand_in, program
    from tests.standings.stage import make_round

    contest, size = make_round(slug, labels="A"), 0
    with transaction.atomic():
        for number in range(SUBMISSIONS):
            idea = number % (SUBMISSIONS - COPIES)
            text = program("template", 0, extension, 10) + program(idea, number, extension, 50)
            hand_in(contest, f"{idea}/{number}", text, extension=extension)
            size += len(text)
    return contest.pk, size


def copies_on_top(pk: int) -> int:
    from arena.similarity.models import Pair

    names = Pair.objects.filter(report__contest=pk).values_list(
        "first__entry__name", "second__entry__name"
    )
    return sum(first.split("/")[0] == second.split("/")[0] for first, second in names[:COPIES])


def main() -> None:
    from bench import similarity
    from tests.live_site import Site

    rows, slowest = [], 0.0
    with tempfile.TemporaryDirectory() as data, Site(Path(data), ARENA_SLOTS="0") as site:
        session = site.cookie(site.create_organiser()).split("=")[1]
        client = httpx.Client(base_url=site.url, cookies={"sessionid": session}, timeout=120)
        for language, extension in (("Python", ".py"), ("C++", ".cpp")):
            pk, size = site.call(similarity.fill, extension[1:], extension)
            page = f"/admin/similarity/report/{pk}/"
            client.get(page)
            began, waits = time.perf_counter(), []
            client.post(page, data={"csrfmiddlewaretoken": client.cookies["csrftoken"]})
            while "data-running" in (response := client.get(page)).text:
                waits.append(response.elapsed.total_seconds())
                time.sleep(0.5)
            seconds = time.perf_counter() - began
            slowest = max(slowest, seconds)
            found = f"{site.call(similarity.copies_on_top, pk)} of {COPIES}"
            wait = duration(statistics.median(waits))
            rows.append([language, f"{size / 1e6:.1f} MB", duration(seconds), wait, found])
    headings = ["Language", "Sources", "Report", "A page meanwhile", "Copies ranked first"]
    print_table(f"Similarity of {SUBMISSIONS:,} submissions", headings, rows)
    print(f"\n{met('Under a minute', slowest < 60)}")


if __name__ == "__main__":
    main()
