from django.contrib.admin import apps


class JuryAdminConfig(apps.AdminConfig):
    """Stands in for `django.contrib.admin`."""

    default = False
    default_site = "arena.jury.site.JurySite"
