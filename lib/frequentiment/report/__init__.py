"""From tidy tables to statistics, figures and the book."""
