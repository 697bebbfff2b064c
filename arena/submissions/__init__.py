"""Submitting, and everything that happens to a submission until it has its result."""
