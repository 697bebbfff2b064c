from tests.sandbox.conftest import shop  # noqa: F401
