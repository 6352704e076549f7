"""Reading exports, writing tables, and downloads."""

from frequentiment.files.options import ReadOptions
lazy from frequentiment.files.folders import find_files
lazy from frequentiment.files.reviews import ReadReport, ReviewFile, read_reviews

__all__ = ["ReadOptions", "ReadReport", "ReviewFile", "find_files", "read_reviews"]
