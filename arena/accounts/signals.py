from django.dispatch import Signal

# Sent with `user` after someone changes their name or affiliation.
profile_changed = Signal()
