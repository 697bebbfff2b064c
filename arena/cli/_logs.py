import logging

from arena import environment


def log_to_stderr() -> None:
    """As the site's own processes do."""
    logging.basicConfig(format=environment.LOG_FORMAT)
    for package in ("arena", "judge"):
        logging.getLogger(package).setLevel(environment.LOG_LEVEL)
