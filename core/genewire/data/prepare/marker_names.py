"""Finding markers under the names and places that other tables give them."""

import re
from collections.abc import Sequence

import pandas as pd

from genewire.data.dataset import Columns
from genewire.data.genotypes import Genotypes
from genewire.data.names import NameIndex
from genewire.data.positions import as_places, positions_in_names

# PLINK's --recode A adds the counted allele: rs12_A, or rs12_A(/G).
_ALLELE = re.compile(r"_([ACGT]+|[BDI0-4])(\(/\w+\))?$")


def marker_places(own: Genotypes, table: Columns | None) -> pd.DataFrame | None:
    """The markers whose places are known, indexed by their rows."""
    if table is None:
        table = (
            {"chromosome": own.chromosomes, "start": own.positions, "end": own.positions}
            if own.positions
            else positions_in_names(own.markers)
        )
        return as_places(table).assign(name=own.markers).dropna() if table else None
    index = NameIndex(table["marker"])
    found = {
        row: rows[0]
        for row, name in enumerate(own.markers)
        if (rows := index.rows(name) or index.rows(_ALLELE.sub("", name)))
    }
    places = as_places(table).iloc[list(found.values())].set_axis(list(found))
    return places.assign(name=[own.markers[row] for row in found]).dropna() if found else None


def find_markers(names: Sequence[str], own: Genotypes, table: Columns | None) -> list[list[int]]:
    """The rows of each name: by the name itself, or by the place that it spells."""
    index = NameIndex(own.markers, [_ALLELE.sub("", name) for name in own.markers])
    found = [index.rows(name) for name in names]
    if all(found) or not (spelt := positions_in_names(names)):
        return found
    if (places := marker_places(own, table)) is None:
        return found
    wanted = as_places(spelt).reset_index(names="entry").dropna()
    matches = wanted.merge(places.reset_index(names="row"), on=["chromosome", "start"])
    at_place = matches.groupby("entry")["row"].agg(list).to_dict()
    return [rows or at_place.get(entry, []) for entry, rows in enumerate(found)]
