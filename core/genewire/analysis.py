"""The path from a data set to a network, shared by the library, the command line and workers."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from genewire import __version__
from genewire.data.dataset import Companions, Dataset
from genewire.data.prepare import prepare
from genewire.data.prepare.options import PrepareOptions
from genewire.data.prepared import Prepared
from genewire.data.reading import ReadOptions, read
from genewire.errors import OptionError
from genewire.methods import METHODS
from genewire.methods.auto import choose_method, possible_methods
from genewire.methods.method import Method
from genewire.network.network import Network
from genewire.network.record import Record
from genewire.options import Options, refuse_unknown
from genewire.resample.edges import Edges
from genewire.resample.plan import Chunk, ResampleOptions
from genewire.resample.resampler import Resampler
from genewire.threads import available_cores, single_threaded

# Shorter fits are mostly Python, so threads would only queue for the interpreter.
_THREAD_SECONDS = 0.003

Progress = Callable[[int, int], None]
"""Called with the resamples done of the real data, and of the shuffles."""


@dataclass(frozen=True, eq=False)
class Analysis:
    """A prepared matrix with settled options: all that is left is to fit."""

    data: Prepared
    record: Record

    @cached_property
    def method(self) -> Method[Any]:
        return METHODS[self.record.method]

    @cached_property
    def options(self) -> Any:
        return self.method.options.parse(self.record.options)

    @cached_property
    def fit_seconds(self) -> float:
        return self.method.seconds(self.data, self.options)

    @property
    def memory(self) -> float:
        """Roughly the bytes that one worker needs, beyond the program itself."""
        return self.method.memory(self.data, self.options)

    @cached_property
    def resampler(self) -> Resampler:
        return Resampler(self.data, self.record.plan, self.method, self.options)

    def chunks(self) -> list[Chunk]:
        return self.record.plan.chunks(self.fit_seconds)

    def seconds(self, cores: int) -> float:
        """A rough estimate of the whole run."""
        plan = self.record.plan
        return self.fit_seconds * plan.total_effort / min(cores, plan.fits)

    def network(self, fits: list[Edges]) -> Network:
        """The result, from every chunk's edges in order."""
        return Network.from_fits(self.data, self.record, np.concatenate(fits))

    def provisional(self, fits: list[Edges], resamples: int) -> Network:
        """The result so far, from some resamples of the real data."""
        plan = self.record.plan.model_copy(update={"resamples": resamples, "shuffles": 0})
        edges = np.concatenate(fits)
        return Network.from_fits(self.data, self.record.model_copy(update={"plan": plan}), edges)

    def run(self, jobs: int | None = None, progress: Progress | None = None) -> Network:
        """Fit on threads, which the kernels allow by releasing the interpreter."""
        if jobs is not None and jobs < 1:
            raise OptionError(
                f"jobs is {jobs}, but must be 1 or more. Leave it out to use every core."
            )
        stop, done, resampler = threading.Event(), [0, 0], self.resampler
        threads = jobs or (available_cores() if self.fit_seconds > _THREAD_SECONDS else 1)
        with ThreadPoolExecutor(threads) as pool:
            futures = {pool.submit(resampler.run, chunk, stop): chunk for chunk in self.chunks()}
            try:
                for future in as_completed(futures):
                    future.result()
                    chunk = futures[future]
                    done[chunk.start >= self.record.plan.real_fits] += chunk.stop - chunk.start
                    if progress:
                        progress(*done)
            finally:
                stop.set()
        return self.network([future.result() for future in futures])


def check_options(method: str, options: Mapping[str, Any]) -> None:
    """Refuse bad settings before any data is read."""
    _check_options(possible_methods(method), options)


def _check_options(methods: list[Method[Any]], options: Mapping[str, Any]) -> None:
    own = [method.options for method in methods]
    groups: tuple[type[Options], ...] = (ResampleOptions, *own, PrepareOptions, ReadOptions)
    refuse_unknown(options, *groups)
    for group in (ResampleOptions, PrepareOptions, ReadOptions):
        group.parse(options)
    # Methods may give one key different ranges. Before the choice, any of them may accept it.
    for key, value in options.items():
        refusals = [_refusal(group, {key: value}) for group in own if key in group.model_fields]
        if refusals and all(refusals):
            raise OptionError(refusals[0])


def _refusal(group: type[Options], options: Mapping[str, Any]) -> str | None:
    try:
        group.parse(options)
    except OptionError as error:
        return str(error)
    return None


def plan_analysis(
    dataset: Dataset,
    method: str,
    options: Mapping[str, Any],
    prepare: Callable[[Dataset, PrepareOptions, list[str]], Prepared] = prepare,
) -> Analysis:
    """Prepare the data and settle every option. All refusals happen here."""
    check_options(method, options)
    resampling = ResampleOptions.parse(options)

    def preparation_for(method: Method[Any]) -> PrepareOptions:
        return PrepareOptions.parse(
            {**options, **method.preparation(method.options.parse(options))}
        )

    def prepared_for(method: Method[Any]) -> Prepared:
        named = method.named_genes(method.options.parse(options))
        return prepare(dataset, preparation_for(method), named)

    chosen, data, reason = choose_method(method, dataset, options, prepared_for)
    _check_options([chosen], options)
    if options.get("impute") and "missing" in chosen.options.model_fields:
        options = {"missing": "prepared", **options}
    with single_threaded():
        own, findings = chosen.settle(
            data, chosen.options.parse(options), resampled=resampling.resamples > 0
        )
    reading = {"sheet": dataset.sheet, "orientation": dataset.orientation}
    record = Record(
        version=__version__,
        dataset=dataset.name,
        method=chosen.name,
        reason=reason,
        plan=chosen.plan(data, own, resampling),
        options=chosen.recorded(data, own),
        preparation=reading | preparation_for(chosen).model_dump(mode="json"),
        findings=[*data.findings, *findings],
        companions=[kind for kind, given in vars(dataset.companions).items() if given is not None],
        given_links=chosen.given_links(data, own),
    )
    return Analysis(data, record)


def infer(
    data: Any,
    method: str = "auto",
    *,
    resamples: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Network:
    """Infer a network, with a confidence and a chance level for every link.

    Parameters
    ----------
    data
        A Dataset from `read`, a DataFrame with genes in rows, an AnnData, or a path.
    method
        `auto`, or a method that `genewire settings` lists.
    resamples
        Bootstrap resamples, 200 by default. 0 is one fit to the whole data.
    seed
        The same data, settings and seed give the same table. The default is 0.
    jobs
        Cores to use, all by default. The result does not depend on it.
    progress
        Called with the resamples done so far, of the real data and of the shuffles.
    **options
        Any setting that `genewire settings` lists, such as `score="bdeu"`; or the `samples`,
        `annotation`, `genes`, `regulators`, `genotypes`, `eqtl` and `markers` of `read`.

    Raises
    ------
    DataError, OptionError
        With the cause and the remedy.
    """
    companions = {part.name: options.pop(part.name, None) for part in fields(Companions)}
    options |= {"resamples": resamples, "seed": seed}
    check_options(method, options)
    dataset = read(data, **companions, **ReadOptions.parse(options).model_dump())
    return plan_analysis(dataset, method, options).run(jobs, progress)
