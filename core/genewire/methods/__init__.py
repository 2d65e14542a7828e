"""The registry of methods."""

from typing import Any

from genewire.methods.bayes.method import Bayes
from genewire.methods.consensus.method import Consensus
from genewire.methods.dynamic.combined import BayesDynamic
from genewire.methods.dynamic.method import Dynamic
from genewire.methods.method import Method
from genewire.methods.ode.method import Ode
from genewire.methods.pairwise.method import Correlation, Information
from genewire.methods.sem import SEM_METHODS

_ALL: tuple[Method[Any], ...] = (
    Consensus(),
    Bayes(),
    BayesDynamic(),
    Dynamic(),
    Ode(),
    Correlation(),
    Information(),
    *SEM_METHODS,
)
METHODS = {method.name: method for method in _ALL}
