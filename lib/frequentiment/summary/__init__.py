"""What the reviewers of one domain praise and complain about: the arithmetic of the report."""
