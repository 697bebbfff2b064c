"""A grading worker: Celery with one process per core, and no database or site secret."""
