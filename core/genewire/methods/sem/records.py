"""What one fit says of each edge."""

import numpy as np

from genewire.resample.edges import edge_type

SEM_EDGE = edge_type(
    ordered="?",
    confirmed="?",
    support="<f4",  # 1, or a sampler's posterior probability
    change="<f4",
    weight_1="<f4",
    weight_2="<f4",
    relabelled="?",  # from a fit to shuffled conditions
)
CHAIN_EDGE = np.dtype(
    [
        *SEM_EDGE.descr,
        ("called", "?"),  # whether the mean is 3 standard deviations from 0
        ("change_called", "?"),
        ("early", "<f4"),  # the standardised weight's mean in each half of the chain
        ("late", "<f4"),
        ("variance", "<f4"),
    ]
)
