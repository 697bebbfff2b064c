"""Deciding whether an output is right: the default comparison, and what validators report."""
