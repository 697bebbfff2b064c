"""Every source of a contest, as a zip."""

import zipfile
from typing import IO

from django.utils.text import slugify

from arena.contests.models import Contest, Entry
from arena.dispatch.store import site_store
from arena.submissions.models import Submission


def write_sources(contest: Contest, target: IO[bytes]) -> None:
    """As ENTRANT-ID/PROBLEM/SUBMISSION-VERDICT/FILE, dated when it was submitted, in UTC."""
    submissions = (
        Submission.objects.filter(entry__contest=contest)
        .exclude(source="")
        .exclude(entry__kind=Entry.Kind.BASELINE)
        .order_by("id")
    )
    fields = "id", "entry", "entry__name", "contest_problem__label", "judging__verdict"
    rows = submissions.values_list(*fields, "file_name", "source", "created_at")
    with zipfile.ZipFile(target, "w") as archive:
        for id_, entry, name, label, verdict, file_name, source, made in rows.iterator():
            parts = f"{name}-{entry}", label, f"{id_}-{verdict or 'pending'}"
            folders = [slugify(part, allow_unicode=True) or "_" for part in parts]
            member = zipfile.ZipInfo("/".join([*folders, file_name]), made.timetuple()[:6])
            member.external_attr = 0o644 << 16
            archive.writestr(member, site_store().read(source), zipfile.ZIP_DEFLATED)
