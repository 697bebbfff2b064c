"""Running a submission on tests, and turning the results into a verdict and a score."""
