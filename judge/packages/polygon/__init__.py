"""The parts of the Polygon reader."""
