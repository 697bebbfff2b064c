"""Sent inside the transaction that makes the change."""

from django.dispatch import Signal

# With `revision`, which has just become its problem's current one.
revision_published = Signal()
# With `preparation`, which is now done or has failed.
preparation_ended = Signal()
