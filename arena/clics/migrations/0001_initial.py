from django.db import migrations


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contests", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ghost",
            fields=[],
            options={
                "proxy": True,
                "default_permissions": (),
                "indexes": [],
                "constraints": [],
            },
            bases=("contests.entry",),
        ),
    ]
