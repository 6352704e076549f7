"""Parquet files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from frequentiment.errors import InputError
from frequentiment.files.streams import open_seekable
from frequentiment.files.table import BATCH_BYTES, BATCH_ROWS, Table, as_text_array


class ParquetTable(Table):
    """A Parquet file, read page by page however large its row groups."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with open_seekable(path) as stream:
            schema = pq.read_schema(stream)
        self.columns = schema.names
        if len(set(schema.names)) < len(schema):
            raise InputError(
                "has two columns of one name, which Parquet's readers cannot tell apart."
            )
        self.nested = {field.name for field in schema if pa.types.is_nested(field.type)}

    def _read(self, names: list[str] | None) -> Iterator[pa.RecordBatch]:
        with open_seekable(self.path) as stream:
            file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            if not file.metadata.num_rows:
                yield pa.RecordBatch.from_pylist([], file.schema_arrow)
                return
            groups = map(file.metadata.row_group, range(file.num_row_groups))
            row_bytes = max(group.total_byte_size // max(group.num_rows, 1) for group in groups)
            rows = min(BATCH_ROWS, BATCH_BYTES // (row_bytes + 1) + 1)
            yield from file.iter_batches(rows, columns=names, use_threads=False)

    def select(self, positions: Sequence[int]) -> Iterator[pa.RecordBatch]:
        schema = self.text_schema(positions)
        for batch in self._read(list(dict.fromkeys(schema.names))):
            columns = [as_text_array(batch[name]) for name in schema.names]
            yield pa.record_batch(columns, schema=schema)

    def batches(self) -> Iterator[pa.RecordBatch]:
        return self._read(None)
