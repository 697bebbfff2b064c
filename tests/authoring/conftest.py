from tests.grading.conftest import kit

__all__ = ["kit"]
