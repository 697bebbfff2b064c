pytest_plugins = [
    "tests.cast",
    "tests.chromium",
    "tests.postgresql",
    "tests.live_site",
    "tests.private_redis",
    "tests.stepped",
]
