"""A backup is one zip file, which either database can be restored from.

    arena-backup.json       the migrations applied, and each table's columns
    tables/LABEL/N          a batch of rows, as MessagePack
    files/HASH              the store
    secrets/NAME            without which seeds, logins and workers' passwords would change

Django's `dumpdata` would round times to a millisecond, and `loaddata` saves row by row.
"""
