"""The supervisor: the only code of ours that runs inside a cell.

It imports nothing but small parts of the standard library, because it boots once per cell and
all its memory is forked once per run.
"""
