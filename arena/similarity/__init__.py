"""The staff's report of submissions that resemble each other."""
