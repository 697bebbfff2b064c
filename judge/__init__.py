"""The grading engine. It imports no Django and nothing from the site."""
