"""Work that the site sends to workers. Each module here defines kinds of `Job`."""
