"""The edits that organisers make, each a pure function from a manifest to a manifest."""
