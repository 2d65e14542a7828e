"""Gene regulatory networks from expression data, with a confidence on every edge.

>>> import genewire
>>> network = genewire.infer(genewire.read("expression.tsv"))
>>> network.edges.head()
"""

from importlib import import_module
from typing import TYPE_CHECKING

from genewire.errors import DataError, GenewireError, LimitError, OptionError

if TYPE_CHECKING:
    from genewire.analysis import infer
    from genewire.data.dataset import Dataset
    from genewire.data.reading import read
    from genewire.examples import example
    from genewire.network.files import load
    from genewire.network.network import Network

__version__ = "0.3.0"
__all__ = [
    "DataError",
    "Dataset",
    "GenewireError",
    "LimitError",
    "Network",
    "OptionError",
    "example",
    "infer",
    "load",
    "read",
]

# Imported on first use, so that `genewire --help` does not wait for NumPy and pandas.
_HOMES = {
    "Dataset": "data.dataset",
    "Network": "network.network",
    "example": "examples",
    "infer": "analysis",
    "load": "network.files",
    "read": "data.reading",
}


def __getattr__(name: str) -> object:
    if name == "simulate":
        return import_module("genewire.simulate")
    if name not in _HOMES:
        raise AttributeError(f"module 'genewire' has no attribute {name!r}")
    return getattr(import_module(f"genewire.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
