"""A problem setter's tasks: making tests, verifying a package, finding a failing input."""
