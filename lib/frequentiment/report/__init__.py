"""From a run's tidy tables to the tables, figures and pages of the book."""
