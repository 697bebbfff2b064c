from arena.contests.models import Entry


class Ghost(Entry):
    """The admin attaches each of its pages to a model."""

    class Meta:
        proxy = True
        default_permissions = ()
