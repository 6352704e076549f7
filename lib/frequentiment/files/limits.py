"""The sizes past which a file is refused. The manual's page on formats states them."""

REVIEW_CHARACTERS = 1_000_000
RECORD_CHARACTERS = 16_000_000
JSON_DEPTH = 64
WHOLE_BYTES = 250_000_000  # of a file that has to be read whole
WORKBOOK_CELLS = 8_000_000
HEADER_ROWS = 1000
