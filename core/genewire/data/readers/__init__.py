"""One reader for each format. A format is told by its content, never by the file's name."""

from pathlib import Path

from genewire.data.dataset import Dataset
from genewire.data.readers.cluster import is_cluster, read_cluster
from genewire.data.readers.delimited import read_delimited
from genewire.data.readers.featurecounts import is_featurecounts, read_featurecounts
from genewire.data.readers.gct import is_gct, read_gct
from genewire.data.readers.geo import is_series_matrix, is_soft, read_series_matrix, read_soft
from genewire.data.readers.workbook import read_workbook
from genewire.data.tables.sheets import is_workbook
from genewire.data.tables.source import open_source
from genewire.errors import DataError, OptionError

_TEXT_FORMATS = (
    (is_series_matrix, read_series_matrix),
    (is_soft, read_soft),
    (is_gct, read_gct),
    (is_featurecounts, read_featurecounts),
    (is_cluster, read_cluster),
)


def read_file(path: Path, name: str | None = None, sheet: str | None = None) -> Dataset:
    with open_source(path, name) as source:
        if is_workbook(source):
            return read_workbook(source, sheet)
        if source.starts_with(b"\x89HDF"):
            from genewire.data.readers.h5ad import read_h5ad  # slow to import, and seldom needed

            return read_h5ad(source, sheet)
        if sheet is not None:
            raise OptionError(f'{source.name} has no sheets. Leave out the setting "sheet".')
        with source.lines() as lines:
            head = [line for line in lines.peek(50) if line.strip()]
            if any("\0" in line for line in head):
                raise DataError(
                    f"{source.name} is not UTF-8 text or a workbook. Save it as CSV UTF-8 or .xlsx."
                )
            for recognises, read in _TEXT_FORMATS:
                if head and recognises(head):
                    return read(lines, source)
            return read_delimited(lines, source)
