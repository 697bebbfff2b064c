"""Who takes part in the access test, when, and the groups that its tables name."""

from dataclasses import dataclass

# "private" is the running contest, made private. In "ended" the standings are still frozen.
PHASES = ("before", "during", "private", "frozen", "ended", "after")
# The neighbour is staff of another contest, and has not entered this one.
ROLES = ("visitor", "participant", "teammate", "rival", "neighbour", "staff", "admin")

NOBODY = frozenset()
ANYONE = frozenset(ROLES)
USERS = ANYONE - {"visitor"}
OUTSIDERS = frozenset({"visitor", "neighbour"})
ADMIN = frozenset({"admin"})
STAFF = ADMIN | {"staff"}
TEAM = frozenset({"participant", "teammate"})


@dataclass(frozen=True)
class Group:
    """Each member holds from that phase on."""

    before: frozenset
    during: frozenset | None = None
    ended: frozenset | None = None
    after: frozenset | None = None
    # Whether outsiders leave it while the contest is private.
    inside: bool = False

    def at(self, phase):
        so_far = PHASES[: PHASES.index(phase) + 1]
        stated = (getattr(self, each, None) for each in reversed(so_far))
        members = next(roles for roles in stated if roles is not None)
        return members - OUTSIDERS if self.inside and phase == "private" else members


GROUPS = {
    "nobody": Group(NOBODY),
    "anyone": Group(ANYONE),
    "users": Group(USERS),
    "participant": Group(frozenset({"participant"})),
    "admin": Group(ADMIN),
    "staff": Group(STAFF),
    "any-staff": Group(STAFF | {"neighbour"}),
    "neighbour": Group(ADMIN | {"neighbour"}),
    "spectators": Group(ANYONE, inside=True),
    "spectating-users": Group(USERS, inside=True),
    "readers": Group(STAFF, during=ANYONE, inside=True),
    "reading-users": Group(STAFF, during=USERS, inside=True),
    "students": Group(STAFF, ended=ANYONE),
    "afterwards": Group(NOBODY, ended=ANYONE),
    "staff-afterwards": Group(NOBODY, ended=STAFF),
    # Staff have an entry of their own, from trying the problems.
    "askers": Group(TEAM | {"rival", "staff"}, ended=NOBODY),
    "posters": Group(TEAM | STAFF | {"rival"}, ended=STAFF),
    "submitters": Group(STAFF, during=STAFF | TEAM | {"rival"}, ended=USERS),
    # Before the start, the submissions in the routes are staff's trials.
    "team": Group(STAFF, during=STAFF | TEAM),
    "team-afterwards": Group(STAFF, ended=STAFF | TEAM),
    "team-always": Group(STAFF | TEAM),
    "rival": Group(STAFF, during=STAFF | {"rival"}),
    "rival-until-revealed": Group(STAFF | {"rival"}, after=ANYONE),
    "practice": Group(ADMIN, ended=ANYONE),
    "practice-users": Group(ADMIN, ended=USERS),
    "practice-author": Group(ADMIN, ended=ADMIN | {"participant"}),
    "account": Group(ADMIN | {"participant"}),
}
