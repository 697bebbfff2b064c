"""The queue: a table of jobs, and the coordinator that hands them out and records what comes back.

The database is the truth. Redis only carries messages, and may lose any of them.
"""
