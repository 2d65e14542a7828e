"""Conditions and individuals, and the resamples and shuffles that respect them."""

from dataclasses import dataclass, fields, replace

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.data.findings import Finding, note
from genewire.data.names import column_key
from genewire.data.prepare.conditions import condition_key
from genewire.data.prepare.markers import find_individuals
from genewire.data.prepared import Prepared

_LIKE_CONDITION = {"conditions", "treatment", "group", "tissue", "environment", "diet", "status"}


@dataclass(frozen=True, eq=False, repr=False)
class Shuffled(Prepared):
    """Data with no edge to confirm."""

    relabelled: Prepared | None = None
    """For two conditions: the real data with no difference to find."""


def conditions_of(data: Prepared) -> Ints:
    """Each sample's condition, numbered by name so that the sheet's order decides nothing."""
    cells = data.samples.get("condition", [""] * data.values.shape[1])
    return np.unique(list(map(condition_key, cells)), return_inverse=True)[1]


def in_reverse(data: Prepared) -> bool:
    """Whether the user's first condition is the second by name."""
    return condition_key(data.conditions[0]) > condition_key(data.conditions[-1])


def individuals_of(data: Prepared) -> Ints:
    return find_individuals(data.samples)


def units_of(data: Prepared, *, joint: bool) -> Ints:
    """Numbers the samples, with one number for replicates: one individual, with one genotype, in
    one network. They repeat the same genetic experiment, so the model sees only their mean."""
    individuals = individuals_of(data)
    if data.dosages is None or individuals.max() + 1 == individuals.size:
        return np.arange(individuals.size)
    keys = zip(individuals, conditions_of(data) * joint, data.dosages.T, strict=True)
    numbers: dict[tuple[int, int, bytes], int] = {}
    return np.array([numbers.setdefault((i, c, d.tobytes()), len(numbers)) for i, c, d in keys])


def unused_columns(data: Prepared) -> list[Finding]:
    """Columns of the sheet that a user may expect the model to heed."""
    findings = []
    for heading, cells in data.samples.items():
        kinds = len(set(map(condition_key, cells)) - {""})
        if heading == "time" and kinds > max(1, len(data.conditions)):
            text = (
                "This model takes every sample as a steady state, and does not use the order of "
                'the times. Naming time in "adjust" removes its effect.'
            )
            findings.append(note("time", text))
        elif not data.conditions and kinds > 1 and column_key(heading) in _LIKE_CONDITION:
            text = (
                f"The values of {heading} were not compared. To compare two, rename that column "
                '"condition".'
            )
            findings.append(note("conditions", text))
    return findings


def _strata(data: Prepared) -> tuple[Ints, list[Ints]]:
    """The individuals of the samples, and those individuals grouped by their conditions."""
    individuals, conditions = individuals_of(data), conditions_of(data)
    seen = np.zeros((individuals.max() + 1, conditions.max() + 1), np.bool_)
    seen[individuals, conditions] = True
    pattern = np.unique(seen, axis=0, return_inverse=True)[1].ravel()
    return individuals, [np.flatnonzero(pattern == kind) for kind in range(pattern.max() + 1)]


def draw_individuals(data: Prepared, rng: np.random.Generator) -> Ints:
    individuals, strata = _strata(data)
    drawn = np.concatenate([rng.choice(stratum, stratum.size) for stratum in strata])
    return np.bincount(drawn, minlength=individuals.max() + 1)[individuals]


def shuffled(data: Prepared, rng: np.random.Generator, *, joint: bool) -> Shuffled:
    null = _unrelated(data, rng) if data.dosages is None else _other_genotypes(data, rng)
    parts = {part.name: getattr(null, part.name) for part in fields(Prepared)}
    return Shuffled(**parts, relabelled=_relabelled(data, rng) if joint else None)


def _unrelated(data: Prepared, rng: np.random.Generator) -> Prepared:
    return replace(data, values=_centred(data.values, conditions_of(data))).shuffled(rng)


def _other_genotypes(data: Prepared, rng: np.random.Generator) -> Prepared:
    """Each individual gets another's genotypes, with their effect on the markers' own genes.
    That keeps cis effects, linkage and co-expression, and breaks the evidence for edges."""
    assert data.dosages is not None
    (individuals, strata), conditions = _strata(data), conditions_of(data)
    donor = np.empty(individuals.max() + 1, np.int64)
    for stratum in strata:
        donor[stratum] = rng.permutation(stratum)
    sample_of = np.zeros((donor.size, conditions.max() + 1), np.int64)
    sample_of[individuals, conditions] = np.arange(individuals.size)
    dosages = data.dosages[:, sample_of[donor[individuals], conditions]]
    values, centred = data.values.copy(), _centred(data.dosages, conditions)
    for condition in range(conditions.max() + 1):
        inside = conditions == condition
        old, change = centred[:, inside], (dosages - data.dosages)[:, inside]
        for gene, own in enumerate(data.eqtls):
            if own:
                effects = np.linalg.lstsq(old[own].T, values[gene, inside], rcond=1e-9)[0]
                values[gene, inside] += effects @ change[own]
    return replace(data, values=values, dosages=dosages)


def _relabelled(data: Prepared, rng: np.random.Generator) -> Prepared:
    """Centred data whose conditions are dealt anew: within an individual, if it has both."""
    individuals, conditions = individuals_of(data), conditions_of(data)
    first = np.unique(individuals, return_index=True)[1]
    in_second = np.bincount(individuals, conditions) / np.bincount(individuals)
    paired = (in_second > 0) & (in_second < 1)
    flipped = rng.random(first.size) < 0.5
    flipped[~paired] = rng.permutation(conditions[first][~paired]) != conditions[first][~paired]
    labels = (conditions ^ flipped[individuals]).astype(str).tolist()
    return replace(
        data,
        values=_centred(data.values, conditions),
        dosages=None if data.dosages is None else _centred(data.dosages, conditions),
        samples=data.samples | {"condition": labels},
    )


def _centred(values: Floats, conditions: Ints) -> Floats:
    members = np.eye(conditions.max() + 1)[conditions]
    return values - (values @ members / members.sum(axis=0)) @ members.T
