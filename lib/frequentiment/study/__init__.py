"""The experiment: from files of reviews to the tidy tables of a run folder."""
