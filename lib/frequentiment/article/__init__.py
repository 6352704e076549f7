"""The algorithms of Augustyniak et al. (2016)."""
