"""The Django site and the `arena` command."""
