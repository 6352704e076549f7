"""Reading reviews from the files that people have."""

from frequentiment.reading.folders import find_files
from frequentiment.reading.options import ReadOptions
from frequentiment.reading.reviews import ReadReport, ReviewFile, read_reviews

__all__ = ["ReadOptions", "ReadReport", "ReviewFile", "find_files", "read_reviews"]
