"""The files that a problem offers: samples, attachments and inputs by public seed."""

import io
import zipfile

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from arena.catalog import files
from arena.contests.access import take_seat
from arena.dispatch.store import site_store
from arena.dispatch.waiting import JobFailed, run_and_wait
from arena.web.rates import Rate, TooOften, client_address
from arena.workspace.forms import SeedsForm, first_error
from arena.workspace.samples import sample_files
from judge.jobs.trials import MakePublicInputs, for_trials
from judge.store import Hash

SEED_DOWNLOADS = Rate("downloads of generated inputs", 20, 60)


def attachment(
    request: HttpRequest, problem: str, name: str, contest: str | None = None
) -> HttpResponseBase:
    manifest = take_seat(request.user, contest).problem(problem).manifest
    return files.serve_attachment(request, manifest, name)


def samples(request: HttpRequest, problem: str, contest: str | None = None) -> HttpResponseBase:
    manifest = take_seat(request.user, contest).problem(problem).manifest
    return _zip(f"{problem}-samples.zip", sample_files(manifest))


def inputs(request: HttpRequest, problem: str, contest: str | None = None) -> HttpResponseBase:
    manifest = take_seat(request.user, contest).problem(problem).manifest
    if manifest.public_inputs is None:
        raise Http404("This problem has no inputs by seed.")
    form = SeedsForm(request.GET)
    if not form.is_valid():
        return HttpResponse(first_error(form), "text/plain", status=400)
    who = f"user:{request.user.pk or client_address(request)}"
    try:
        SEED_DOWNLOADS.spend(who)
        digests = run_and_wait(MakePublicInputs(for_trials(manifest), form.seeds()), owner=who)
    except (TooOften, JobFailed) as refusal:
        status = 429 if isinstance(refusal, TooOften) else 503
        return HttpResponse(str(refusal), "text/plain", status=status)
    named = {f"{seed:04}.txt": digest for seed, digest in zip(form.seeds(), digests, strict=True)}
    if len(named) > 1:
        return _zip(f"{problem}-inputs.zip", named)
    return files.serve(request, digests[0], f"{problem}-{next(iter(named))}")


def _zip(name: str, contents: dict[str, Hash]) -> FileResponse:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for member, digest in contents.items():
            archive.write(site_store().path(digest), member)
    packed.seek(0)
    return FileResponse(packed, as_attachment=True, filename=name)
