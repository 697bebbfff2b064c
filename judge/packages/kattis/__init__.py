"""The parts of the Kattis reader. Each fills in some fields of a `Problem`."""
