"""Made-up programs. An `idea` is one program; each `style` names and lays it out its own way."""

import random

from arena.dispatch.store import site_store
from arena.submissions.models import Submission

NAMES = ["sum", "max", "id", "size_t2", "total", "i", "j", "best", "row", "xs", "dp", "q", "seen"]
SIGNS = ["+", "-", "*", "%", "&", "|", "^", "<<", "<", "==", ">="]


def program(idea, style=0, extension=".py", statements=30):
    logic, look = random.Random(idea), random.Random(f"style {style}")
    names, gap = look.sample(NAMES, 8), look.choice(["", " "])
    indent, python = look.choice(["\t", "  ", "    "]), extension == ".py"

    def value(depth):
        match logic.randrange(7) if depth else logic.randrange(2):
            case 0:
                return logic.choice(names)
            case 1:
                return str(look.randrange(1000))
            case 2:
                return f"{logic.choice(names)}[{value(depth - 1)}]"
            case 3:
                return f"{logic.choice(names)}.{logic.choice(names)}({value(depth - 1)})"
        return f"({value(depth - 1)}{gap}{logic.choice(SIGNS)}{gap}{value(depth - 1)})"

    lines = []
    for _ in range(statements):
        line = f"{logic.choice(names)}{gap}{logic.choice(['=', '+=', '-='])}{gap}{value(3)}"
        if word := logic.choice(["", "", "if", "while"]):
            form = "{} {}:\n{}{}" if python else look.choice(["{}({})\n{}{};", "{} ({}) {{{}{};}}"])
            lines.append(form.format(word, value(2), indent, line))
        else:
            lines.append(line + look.choice([";", ""] if python else [";"]))
        if look.random() < 0.2:
            lines.append(f"\n{'#' if python else '//'} if this fails, try {look.random()}")
    body = "\n".join(lines) + "\n"
    return body if python else f"#include <bits/stdc++.h>\nint main() {{\n{body}}}\n"


def hand_in(contest, name, text, label="A", extension=".py", kind="official"):
    return Submission.objects.create(
        entry=contest.entries.get_or_create(name=name, kind=kind)[0],
        contest_problem=contest.problems.get(label=label),
        language="python3" if extension == ".py" else "cpp",
        file_name=f"main{extension}",
        source=site_store().put(text.encode()),
    )
