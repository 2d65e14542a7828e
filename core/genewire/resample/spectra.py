"""How smooth genes are in time, and what that does to the evidence for a link.

Two smooth curves correlate whether or not their genes are related. Written as sums of cosines,
unrelated curves have unrelated terms, so the variance of their correlation is the overlap of
their spectra.
"""

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.data.prepared import Prepared
from genewire.data.timeline import timeline_of

_WINDOW = 5
_ALIKE = 0.7
_CLEARLY = 3.0


def cosines(values: Floats, spans: list[slice], *, inverse: bool = False) -> Floats:
    """The orthogonal cosine transform of each span. Columns after the last stay as they are."""
    from scipy import fft

    transform, terms = fft.idct if inverse else fft.dct, values.copy()
    for span in spans:
        terms[:, span] = transform(values[:, span], norm="ortho")
    return terms


def turned(values: Floats, spans: list[slice], rng: np.random.Generator) -> Floats:
    """Centred rows with a random sign on every cosine term. Unlike a circular shift, that puts no
    jump into a trend."""
    return cosines(cosines(values, spans) * rng.choice([-1, 1], values.shape), spans, inverse=True)


def flipped(values: Floats, spans: list[slice], times: Floats, rng: np.random.Generator) -> Floats:
    """`turned`, but a curve that several series share, as repeats do, stays shared."""
    apart, shared = values.copy(), np.zeros(values.shape)
    for columns in _alike_in_times(spans, times):
        distinct, place, repeats = np.unique(
            times[columns], return_inverse=True, return_counts=True
        )
        ordered = values[:, columns[np.argsort(place, kind="stable")]]
        mean = np.add.reduceat(ordered, np.cumsum(repeats) - repeats, axis=1) / repeats
        # Unrelated series have a mean too. It counts as shared once it is well beyond theirs.
        within = ((values[:, columns] - mean[:, place]) ** 2).sum(axis=1) / (
            place.size - repeats.size
        )
        between = np.maximum(mean**2 @ repeats / repeats.size, 1e-100)
        mean *= np.maximum(1 - (_CLEARLY * within / between) ** 2, 0)[:, None]
        apart[:, columns] -= mean[:, place]
        shared[:, columns] = turned(mean, [slice(0, distinct.size)], rng)[:, place]
    return shared + turned(apart, spans, rng)


def _alike_in_times(spans: list[slice], times: Floats) -> list[Ints]:
    """The columns of each group of series that were measured at much the same times."""
    groups: list[tuple[set[float], list[int]]] = []
    for span in sorted(spans, key=lambda span: span.start - span.stop):
        own = set(times[span].tolist())
        alike = (group for group in groups if len(own & group[0]) >= _ALIKE * len(own | group[0]))
        if (group := next(alike, None)) is None:
            groups.append(group := (own, []))
        group[1].extend(range(span.start, span.stop))
    return [
        np.array(columns) for _, columns in groups if np.unique(times[columns]).size < len(columns)
    ]


def spectrum(values: Floats, spans: list[slice]) -> tuple[Floats, Floats]:
    """Each row's cosine terms, of mean square 1, and their power averaged over their neighbours."""
    from scipy.ndimage import uniform_filter1d

    terms = cosines(values, spans)
    terms /= np.maximum(np.sqrt((terms**2).mean(axis=1, keepdims=True)), 1e-150)
    power, rest = terms**2, slice(spans[-1].stop, None)
    for span in spans:
        power[:, span] = uniform_filter1d(power[:, span], _WINDOW, mode="reflect")
    power[:, rest] = power[:, rest].sum(axis=1, keepdims=True) / max(power[:, rest].shape[1], 1)
    return terms, np.maximum(power, 0)


def sample_spectrum(data: Prepared) -> tuple[Floats, Floats] | None:
    """The spectrum of each gene over all the samples, or None if they have no times."""
    timeline = timeline_of(data)
    if timeline is None:
        return None
    centred = data.values - data.values.mean(axis=1, keepdims=True)
    means, timed = timeline.at_points(centred), timeline.point >= 0
    centred[:, timed] -= means[:, timeline.point[timed]]
    alone = timed & (timeline.replicates[timeline.point] == 1)
    columns = np.hstack([means * np.sqrt(timeline.replicates), centred[:, ~alone]])
    return spectrum(columns, timeline.spans)


def usual_inflation(data: Prepared) -> float:
    """How many samples it takes to be worth an independent one, for a typical pair of genes."""
    spectra = sample_spectrum(data)
    if spectra is None:
        return 1.0
    overlap = (spectra[1].mean(axis=0) ** 2).mean()
    return float(max(1, overlap * data.values.shape[1] / spectra[1].shape[1]))
