from django.dispatch import Signal

# With `submission_ids`, inside the transaction that creates them or changes their current result.
results_changed = Signal()
