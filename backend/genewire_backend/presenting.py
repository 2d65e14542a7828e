"""From the library's objects to the API's."""

from genewire.network.presented import as_network, as_table, cells, shortened

__all__ = ["as_network", "as_table", "cells", "shortened"]
