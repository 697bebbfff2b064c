from django.contrib.auth import authenticate
from django.core.files.uploadedfile import SimpleUploadedFile

from arena.accounts.models import User
from tests.cast import PASSWORD, make_contest


def upload(admin, text, **fields):
    file = SimpleUploadedFile("people.csv", text.encode())
    return admin.post("/admin/accounts/user/import/", {"file": file, **fields})


def test_people_get_working_passwords_and_teams(admin):
    contest = make_contest()
    sheet = "username,team,password\nred1,Red,\nred2,red,\nsolo,,chosen by hand\n"
    page = upload(admin, sheet, contest=contest.pk)
    for slip in page.context["issued"]:
        assert slip.password in page.text
        assert authenticate(username=slip.user.username, password=slip.password)
    teams = {entry.name: entry.members.count() for entry in contest.entries.all()}
    assert teams == {"Red": 2, "solo": 1}
    assert "no-store" in page["Cache-Control"]


def test_one_bad_row_imports_nothing_and_every_fault_is_named(admin, participant):
    page = upload(admin, "username,email\nfine,\nFINE,\nhas space,\nok,not-mail\nParticipant,\n")
    faults = list(page.context["form"].non_field_errors())
    assert [fault.split(":")[0] for fault in faults[1:]] == [f"Line {n}" for n in (3, 4, 5, 6)]
    assert not User.objects.filter(username="fine").exists()


def test_existing_accounts_are_entered_and_keep_their_passwords(admin, participant):
    contest = make_contest()
    sheet = "username,password\nparticipant,replaced\n"
    for _ in range(2):
        upload(admin, sheet, contest=contest.pk, allow_existing="on")
    assert contest.entries.get().members.get() == participant
    assert authenticate(username="participant", password=PASSWORD)


def test_a_password_link_works_without_email(admin, participant):
    form = {"action": "make_reset_links", "_selected_action": participant.pk}
    ((_, link),) = admin.post("/admin/accounts/user/", form).context["links"]
    admin.logout()
    chosen = "a new and long one"
    admin.post(admin.get(link).url, {"new_password1": chosen, "new_password2": chosen})
    assert authenticate(username="participant", password=chosen)
