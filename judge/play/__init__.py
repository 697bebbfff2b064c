"""Games against an interactor, for people and for programs that run elsewhere.

The site pushes a `Deal` onto one Redis list. A host, which is a low-priority process beside each
worker, takes it, generates a test and starts the interactor in a cell. Lines then travel on two
lists of that game's own. No game enters the job queue or takes a grading slot.
"""
