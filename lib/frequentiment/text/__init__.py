"""Cleaning, token arrays, and the one definition of "the same review"."""
