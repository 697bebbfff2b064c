"""One module for each format that a problem can be read from."""
