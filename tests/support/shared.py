"""Public data that lies beside the checkout, where there is any."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
YEAST = ROOT / "core/genewire/examples/yeast"

KNOWN_PAIRS = [
    ("PIR1", "PIR3"),
    ("HTA1", "HTB1"),
    ("HHF1", "HHF2"),
    ("STE2", "MFA2"),
    ("CTS1", "DSE2"),
    ("CDC9", "RAD27"),
    ("PRY2", "YKR012C"),
    ("MCD1", "MSH6"),
    ("CSI2", "CLN2"),
]


def known_pair_confidences(network):
    worst_first = network.links[::-1].itertuples(index=False)  # a pair has a row for each lag
    confidence = {frozenset(row[:2]): row[2] for row in worst_first}
    return {
        pair: confidence.get(frozenset(map(network.data.row_of, pair)), 0) for pair in KNOWN_PAIRS
    }
