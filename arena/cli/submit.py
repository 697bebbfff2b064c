import base64
import json
import secrets
import time
from pathlib import Path
from typing import Any

import click

from arena.cli._finding import find_problem
from arena.cli._site import Site, Unreachable, contest_option, open_site, site_option
from arena.cli._tables import coloured, plain, print_details
from judge.problem import MIB
from judge.results import Verdict

# In base64 it still fits in a request. A problem's own limit is usually far lower.
MOST_BYTES = 3 * MIB // 2
TRIES = 3
SHOWN_LINES = 12


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--problem", "-p", help="Its name or label; by default, the file's or its folder's.")
@contest_option
@click.option("--language", "-l", default="", help="Where the file's ending does not tell.")
@click.option("--no-wait", is_flag=True, help="Submit, and do not wait for the result.")
@click.option("--json", "as_json", is_flag=True, help="Print only the result, as the API gives it.")
@site_option
def command(
    file: Path,
    problem: str | None,
    contest: str | None,
    language: str,
    no_wait: bool,
    as_json: bool,
    site: str | None,
) -> None:
    """Submit a source file, and show its results as they come.

    The exit status is 0 only if it is accepted.

    \b
        arena submit typos.py
        arena submit main.cpp --problem B
    """
    remote = open_site(site, as_user=True)
    with file.open("rb") as opened:
        source = opened.read(MOST_BYTES + 1)
    if len(source) > MOST_BYTES:
        raise click.ClickException(f"{file} is over {MOST_BYTES / MIB:g} MiB: it is no source.")
    names = [problem] if problem else [file.stem, file.absolute().parent.name or file.stem]
    names = [click.format_filename(name) for name in names]
    found = find_problem(remote, contest, names, "" if problem else "Choose with --problem.")
    submission = _send(remote, found, click.format_filename(file.name), source, language)
    if not as_json:
        place = f"{found['label']}. {plain(found['title'])} ({found['contest']})"
        click.echo(f"Submitted {click.format_filename(file.name)} to {place}", nl=False)
        click.echo(f" in {submission['language']}.\n{submission['url']}")
    if not no_wait:
        # Loading the WebSocket library overlaps with the grading.
        from arena.cli._following import follow

        submission = follow(remote, submission["id"], (lambda _: None) if as_json else _print_test)
    if as_json:
        click.echo(json.dumps(submission))
    elif not no_wait:
        _print_outcome(submission["judging"])
    raise SystemExit(int(not no_wait and submission["verdict"] != Verdict.AC))


def _send(site: Site, problem: Any, file_name: str, source: bytes, language: str) -> Any:
    """The key makes it safe to send again when the answer is lost."""
    fields = {
        "problem": problem["slug"],
        "contest": problem["contest"],
        "source": base64.b64encode(source).decode(),
        "encoding": "base64",
        "language": language,
        "file_name": file_name,
        "request_key": secrets.token_hex(16),
    }
    for _ in range(TRIES - 1):
        try:
            return site.post("/submissions", **fields)
        except Unreachable:
            time.sleep(1)
    return site.post("/submissions", **fields)


def _print_test(test: Any) -> None:
    verdict = Verdict(test["verdict"])
    name = f"{'Sample' if test['sample'] else 'Test'} {test['number']}"
    cost = f"{test['cpu_seconds']:6.3f} s {test['memory_bytes'] / MIB:4.0f} MiB"
    score = "" if test["score"] is None else _score(test["score"])
    note = plain(f"{test['explanation']} {test['team_message']}").strip().partition("\n")[0][:80]
    columns = (f"  {name:<9}", coloured(verdict, f"{verdict:<3}"), cost, score, note)
    click.echo("  ".join(filter(None, columns)))


def _print_outcome(judging: Any) -> None:
    if judging["verdict"] is None:
        raise click.ClickException("The organisers cancelled its grading.")
    verdict = Verdict(judging["verdict"])
    for group in judging["groups"]:
        earned = _score(group["score"] or 0) if group["verdict"] else "not run"
        out_of = f" of {_score(group['max_score'])}" if group["max_score"] else ""
        click.echo(f"  {plain(group['name'])}: {earned}{out_of}")
    line = click.style(coloured(verdict, verdict.label), bold=True)
    deciding = next((t for t in judging["tests"] if t["number"] == judging["deciding_test"]), None)
    if deciding and verdict != Verdict.AC:
        line += f" on {'sample' if deciding['sample'] else 'test'} {deciding['number']}"
    if judging["score"] is not None:
        line += f", score {_score(judging['score'])}"
    click.echo(line)
    if verdict == Verdict.JE:
        click.echo("The fault is the site's, and costs you nothing.")
    print_details(judging["compiler_message" if verdict == Verdict.CE else "explanation"])
    print_details(deciding["hint"] if deciding else "", "Hint:")
    if failed := next((run for run in judging["open_runs"] if run["verdict"] != Verdict.AC), None):
        _print_run(failed)


def _print_run(run: Any) -> None:
    print_details(run["judge_message"])
    headings = {"input": "Input:", "answer": "Answer:", "output": "Your output:"}
    for part, heading in (
        {"transcript": "Dialogue:"} if run["transcript"]["text"] else headings
    ).items():
        lines = run[part]["text"].splitlines()
        start = [line if len(line) <= 200 else f"{line[:200]}…" for line in lines[:SHOWN_LINES]]
        print_details("\n".join(start + ["…"] * (len(lines) > SHOWN_LINES)), heading)
    print_details(run["stderr"], "Standard error ends with:")


def _score(value: float | str) -> str:
    return f"{float(value):,.12g}"
