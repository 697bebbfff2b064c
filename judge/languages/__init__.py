"""Languages declared as data, and building programs written in them."""
