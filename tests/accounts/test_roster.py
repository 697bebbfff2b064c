import pytest

from arena.accounts.roster import MOST_PEOPLE, RosterError, read_roster

CLEAN = "username,name,team\nred1,Zoë One,Red\nred2,Two,Red\n"


def people(text):
    content = text if isinstance(text, bytes) else text.encode()
    return [(each.username, each.name, each.team) for each in read_roster(content).people]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("username,name,team", "User Name,Full name,TEAM"),
        "Spring round,,\n,,\n" + CLEAN + ",,\n\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Team,Login,First name,Surname\nRed,red1,Zoë,One\nRed,red2,,Two\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert people(saved) == [("red1", "Zoë One", "Red"), ("red2", "Two", "Red")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "headed “username”"),
        (b"red1,One\nred2,Two\n", "headed “username”"),
        (b"username\n", "lists 0 people"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (b"username,name\nred1,One,Two\n", "Line 2 has more cells"),
        (b"username,login\nred1,red2\n", "Two columns"),
        (b"username\n" + b"a\n" * (MOST_PEOPLE + 1), "it may list 1 to"),
    ],
    ids=range(8),
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(RosterError, match=cause):
        read_roster(content)


def test_unknown_columns_are_reported():
    assert read_roster(b"username,Shirt size\nred1,M\n").ignored_columns == ["Shirt size"]
