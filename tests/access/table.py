"""Every route and who may use it, and every planted secret and who may learn it.

Groups are in `people`, and the values in braces come from `Story.names`. After a POST's address
comes its form, or its JSON under /api/. RUN is a POST that waits for a worker.
"""

from typing import NamedTuple
from urllib.parse import parse_qsl

# Of the rival's submission during the freeze.
FROZEN_SCORE = r"(?<![\w.])918,?273(?!\w)"
SECRETS = {
    "SECRET-input": "staff",
    "SECRET-answer": "staff",
    "SECRET-test-name": "staff",
    "SECRET-validator": "staff",
    "SECRET-stderr": "staff",
    "SECRET-stdout": "staff",
    "SECRET-trace": "staff",
    "SECRET-note": "staff",
    "SECRET-rejected-solution": "staff",
    "SECRET-title": "readers",
    "SECRET-statement": "readers",
    "SECRET-picture": "readers",
    "SECRET-sample": "readers",
    "SECRET-starter": "readers",
    "SECRET-attachment": "readers",
    "SECRET-remark": "readers",
    "SECRET-editorial": "students",
    "SECRET-reference": "students",
    "SECRET-trial-source": "staff",
    "SECRET-team-source": "team",
    "SECRET-rival-source": "rival",
    "SECRET-practice-source": "practice-author",
    "SECRET-question": "team-always",
    "SECRET-reply": "team-always",
    "SECRET-team-code": "team-always",
    "SECRET-email": "account",
    "SECRET-hidden": "neighbour",
    FROZEN_SCORE: "rival-until-revealed",
}

_OF_A_PROBLEM = """
{see}    GET  {at}/problems/score/
{see}    GET  {at}/problems/score/samples.zip
{see}    GET  {at}/problems/score/inputs/
{see}    GET  {at}/problems/score/files/statement/en/picture.png
nobody   GET  {at}/problems/score/files/statement/en/notes.txt
{see}    GET  {at}/problems/score/files/attachments/tool.txt
{see}    GET  {at}/problems/game/play/
{see}    WS   /ws{at}/play/game/
{study}  GET  {at}/problems/score/editorial/
{study}  GET  {at}/problems/score/files/editorial/picture.png
{use}    RUN  {at}/problems/score/try/  on=samples&language=python3&source=print(1)
{see}    GET  /api/problems/score?{query}
{see}    GET  /api/problems/score/kit?{query}
"""

_OF_A_SUBMISSION = """
{who}  GET  /submissions/{{{which}}}/
{who}  GET  /submissions/{{{which}}}/results/
{who}  GET  /submissions/{{{which}}}/runs/
{who}  GET  /api/submissions/{{{which}}}
{who}  GET  /api/submissions/{{{which}}}/source
{who}  WS   /ws/submissions/{{{which}}}/
{who}  WS   /ws/submissions/{{{which}}}/runs/
"""

_OF_AN_ADMIN = """
{lists}    GET  /admin/{model}/
{adds}     GET  /admin/{model}/add/
{reads}    GET  /admin/{model}/{{{row}}}/change/
{reads}    GET  /admin/{model}/{{{row}}}/history/
{deletes}  GET  /admin/{model}/{{{row}}}/delete/
any-staff  GET  /admin/{model}/{{{row}}}/
"""

_ADMINS = """
catalog/problem         problem    any-staff  any-staff  staff  staff
accounts/user           user       admin      admin      admin  nobody
admin/logentry          log_entry  admin      nobody     admin  nobody
contests/contest        contest    any-staff  admin      staff  admin
contests/entry          entry      any-staff  any-staff  staff  staff
submissions/submission  team       any-staff  nobody     staff  nobody
submissions/rejudge     rejudge    any-staff  nobody     staff  nobody
"""

_OTHERS = """
anyone            GET  /
anyone            GET  /healthz
any-staff         GET  /metrics
anyone            GET  /languages/
anyone            GET  /problems/
nobody            GET  /work/files/{input_hash}

anyone            GET  /accounts/signup/
anyone            GET  /accounts/login/
anyone            POST /accounts/logout/
users             GET  /accounts/profile/
users             GET  /accounts/password/
users             POST /accounts/tokens/  name=bot
participant       POST /accounts/tokens/{token}/revoke/
anyone            GET  /accounts/reset/
anyone            GET  /accounts/reset/sent/
anyone            GET  /accounts/reset/MQ/guessed/
nobody            GET  /accounts/organiser/guessed/

anyone            GET  /contests/
spectators        GET  /contests/round/
neighbour         GET  /contests/{hidden}/
spectating-users  POST /contests/round/enter/
nobody            GET  /contests/round/invitation/guessed/
nobody            GET  /contests/{hidden}/invitation/{hidden_code}/
submitters        POST /contests/round/problems/score/  language=python3&source=pass
spectators        GET  /contests/round/clarifications/
spectators        GET  /contests/round/clarifications/news/
posters           POST /contests/round/clarifications/  text=Hello
spectators        WS   /ws/contests/round/clarifications/

spectators        GET  /contests/round/standings/
spectators        GET  /contests/round/standings/snapshot.json
spectators        GET  /contests/round/standings/viewer.json
spectators        GET  /contests/round/standings/results.csv
spectators        GET  /contests/round/standings/results.json
spectators        GET  /contests/round/standings/results.html
spectators        WS   /ws/contests/round/standings/public/
staff             GET  /contests/round/standings/?audience=jury
staff             GET  /contests/round/standings/snapshot.json?audience=jury
staff             GET  /contests/round/standings/results.json?audience=jury
staff             WS   /ws/contests/round/standings/jury/
staff             GET  /contests/round/standings/sources.zip
staff             GET  /contests/round/standings/resolver/
staff             GET  /contests/round/standings/resolver/ceremony.json
staff             POST /contests/round/standings/publish/
afterwards        GET  /contests/round/standings/seeds/{problem}.txt
anyone            GET  /contests/practice/standings/
anyone            GET  /contests/practice/standings/results.json

users             GET  /submissions/
spectating-users  GET  /contests/round/submissions/
team              GET  /contests/round/problems/score/?from={team}
practice-author   GET  /contests/round/problems/score/?from={practice}
team              GET  /submissions/{team}/compare/?with={baseline}
team              GET  /submissions/{team_game}/runs/{team_game_judging}-1/
staff             GET  /submissions/{team_game}/runs/{team_game_judging}-2/
staff             RUN  /submissions/{team}/inspect/{team_judging}/  number=2
team-afterwards   RUN  /submissions/{team}/bug/
staff             GET  /submissions/{baseline}/

anyone            GET  /api/
anyone            GET  /api/openapi.json
nobody            GET  /api/nothing
users             GET  /api/me
users             GET  /api/tokens
anyone            POST /api/tokens  username=rival&password={password}
participant       DELETE /api/tokens/{token}
anyone            GET  /api/languages
anyone            GET  /api/contests
spectators        GET  /api/contests/round
neighbour         GET  /api/contests/{hidden}
neighbour         POST /api/contests/{hidden}/entry  way=sign_up
anyone            GET  /api/problems
spectators        GET  /api/problems?contest=round
users             GET  /api/submissions?whose=all
submitters        POST /api/submissions  contest=round&problem=score&file_name=a.py&source=pass
practice-users    POST /api/submissions  problem=score&file_name=a.py&source=pass
spectators        GET  /api/contests/round/standings
staff             GET  /api/contests/round/standings?audience=jury
spectators        GET  /api/contests/round/clarifications
askers            POST /api/contests/round/clarifications  question=Hello

anyone            GET  /clics/
anyone            GET  /clics/contests
spectators        GET  /clics/contests/round
spectators        GET  /clics/contests/round/
neighbour         GET  /clics/contests/{hidden}
spectators        GET  /clics/contests/round/access
spectators        GET  /clics/contests/round/scoreboard
spectators        GET  /clics/contests/round/event-feed?stream=false
spectators        GET  /clics/contests/round/judgements
spectators        GET  /clics/contests/round/teams/{entry}
staff             GET  /clics/contests/round/submissions/{team}/files

any-staff         GET  /admin/
any-staff         GET  /admin/dashboard/
any-staff         GET  /admin/contests/
anyone            GET  /admin/login/
any-staff         GET  /admin/jsi18n/
any-staff         GET  /admin/password_change/
any-staff         GET  /admin/password_change/done/
anyone            POST /admin/logout/
nobody            GET  /admin/nothing/
admin             GET  /admin/autocomplete/?app_label=admin&model_name=logentry&field_name=user
nobody            GET  /admin/r/{contest_type}/{hidden_id}/
admin             GET  /admin/accounts/user/import/
admin             GET  /admin/accounts/user/{user}/password/
any-staff         GET  /admin/catalog/problem/import/
staff             GET  /admin/catalog/problem/work/{preparation}/
staff             POST /admin/catalog/problem/{problem}/act/  action=discard
staff             GET  /admin/catalog/problem/{problem}/export/
staff             GET  /admin/catalog/problem/{problem}/clone/
staff             GET  /admin/catalog/problem/{problem}/import/
staff             GET  /admin/catalog/problem/{problem}/rules/
staff             GET  /admin/catalog/problem/{problem}/text/editorial/
staff             POST /admin/catalog/problem/{problem}/text/statement/preview/
staff             GET  /admin/catalog/problem/{problem}/text/statement/files/notes.txt
staff             GET  /admin/catalog/problem/{problem}/tests/
staff             GET  /admin/catalog/problem/{problem}/tests/edit/?id=secret
staff             GET  /admin/catalog/problem/{problem}/tests/answer/?id=secret
staff             GET  /admin/catalog/problem/{problem}/programs/
staff             GET  /admin/catalog/problem/{problem}/programs/solution/?name=accepted/best.py
staff             POST /admin/submissions/rejudge/revision/{revision}/
staff             GET  /admin/similarity/report/{contest}/
staff             GET  /admin/similarity/report/{contest}/{pair}/
staff             GET  /admin/clics/ghost/{contest}/
"""


class Row(NamedTuple):
    group: str
    method: str
    address: str
    data: dict


def _text():
    yield _OF_A_PROBLEM.format(
        at="/contests/round",
        query="contest=round",
        see="readers",
        use="reading-users",
        study="students",
    )
    yield _OF_A_PROBLEM.format(
        at="", query="", see="practice", use="practice-users", study="practice"
    )
    owners = {"team": "team", "team_game": "team", "rival": "rival", "practice": "practice-author"}
    for which, who in owners.items():
        yield _OF_A_SUBMISSION.format(which=which, who=who)
    for line in _ADMINS.strip().splitlines():
        columns = ("model", "row", "lists", "adds", "reads", "deletes")
        yield _OF_AN_ADMIN.format_map(dict(zip(columns, line.split(), strict=True)))
    yield _OTHERS


def rows(names):
    for line in filter(None, "".join(_text()).format_map(names).splitlines()):
        group, method, address, *form = line.split(maxsplit=3)
        yield Row(group, method, address, dict(parse_qsl("".join(form))))
