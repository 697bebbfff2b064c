pytest_plugins = [
    "tests.cast",
    "tests.chromium",
    "tests.private_redis",
]
