"""Parameters fitted to a consensus network, and the questions that they answer."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from genewire.data.prepared import Prepared
from genewire.methods.bayes.options import BayesOptions
from genewire.methods.bayes.parameters.model import Estimate, Model

__all__ = ["Estimate", "Model", "fit_model"]


def fit_model(data: Prepared, settled: Mapping[str, Any], links: pd.DataFrame) -> Model:
    """Fit to `links`, an edge table with genes as row numbers, best first."""
    # The server starts without NetworkX and SciPy.
    from genewire.methods.bayes.parameters.consensus import acyclic_consensus
    from genewire.methods.bayes.parameters.discrete import DiscreteModel
    from genewire.methods.bayes.parameters.gaussian import GaussianModel

    options = BayesOptions.parse(settled)
    structure = acyclic_consensus(links, len(data.genes), options.max_parents or 1)
    if options.quantize:
        return DiscreteModel(data, structure, options.quantize, options.levels)
    return GaussianModel(data, structure)
