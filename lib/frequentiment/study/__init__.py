"""The experiment: draws, the table of methods, the runner and its cache, and run folders."""
