"""Questions to a finished result, and its files. Each is asked once, so no answer is kept."""

import random

import genewire
from benchmarks.speed.bench import SIZES, seconds_of
from benchmarks.speed.tables import by_size

_RESULTS = {"bayes": "steady", "dynamic": "series", "ode": "series", "stepwise-sem": "conditions"}
_FORMATS = ("tsv", "xlsx", "graphml", "sif", "cx2", "cyjs", "html")


class Result:
    """One result in the library, in a file and on the server."""

    def __init__(self, bench, method: str, size: str):
        self.bench, self.job = bench, bench.result(_RESULTS[method], size, method)
        self.path = bench.folder / f"{method}-{size}.npz"
        self.path.write_bytes(bench.ask("GET", f"jobs/{self.job}/result.npz").content)
        self.truth = bench.simulated(_RESULTS[method], size)["file"].with_name("truth.tsv")
        self.network = genewire.load(self.path)
        self.source, self.target = self.network.edges.iloc[0, :2]

    def times(self, library=None, command: str | None = None, http: str | None = None, **content):
        """`command` leaves out the result, and OUT stands for a folder."""
        times = dict.fromkeys(["Library", "Command line", "HTTP"])
        if library:
            times["Library"] = seconds_of(library, genewire.load(self.path))
        if command:
            verb, *rest = (word.replace("OUT", str(self.bench.folder)) for word in command.split())
            times["Command line"] = self.bench.command(verb, self.path, *rest)
        if http:
            verb, address = "POST" if content else "GET", f"jobs/{self.job}/{http}"
            times["HTTP"] = seconds_of(self.bench.ask, verb, address, **content)
        return times

    def table(self, name: str):
        exporting = f"export --table={name} --out=OUT/table.tsv"
        return self.times(lambda n: n.table(name), exporting, f"table?name={name}")


def gene_sets(bench, genes: list[str]):
    """As many sets as genes, as in the Gene Ontology."""
    rng, path = random.Random(0), bench.folder / "sets.gmt"
    sets = (rng.sample(genes, rng.randint(3, min(100, len(genes)))) for _ in genes)
    path.write_text("".join("\t".join([f"set{n}", "", *own]) + "\n" for n, own in enumerate(sets)))
    return path


def _of_any_result(result: Result):
    times, sets = result.times, gene_sets(result.bench, result.network.data.genes)
    yield "Opening", times(lambda _: genewire.load(result.path).edges, http="network")
    yield "A gene's values", times(http=f"profile?gene={result.source}")
    yield "An edge's evidence", times(lambda n: n.evidence(0), http="evidence?row=0")
    yield (
        "Modules",
        times(lambda n: n.modules(), "export --table=modules --out=OUT/m.tsv", "modules"),
    )
    enriching, files = "enrich --sets=OUT/sets.gmt --out=OUT/sets.tsv", {"sets": sets.read_bytes()}
    yield "Enrichment", times(lambda n: n.enrichment(sets), enriching, "enrichment", files=files)
    scoring, files = f"score --truth={result.truth}", {"truth": result.truth.read_bytes()}
    yield "Score", times(lambda n: n.score(result.truth), scoring, "score", files=files)
    yield "A NetworkX graph", times(lambda n: n.to_networkx())


def _of_a_model(result: Result):
    times, gene, value = result.times, result.target, {result.source: 1}
    pair = f"{result.source}=1"
    yield (
        "Parameters",
        times(
            lambda n: n.model().parameters(gene), f"query --gene={gene}", f"parameters?gene={gene}"
        ),
    )
    yield (
        "What if, observed",
        times(
            lambda n: n.model().what_if(observe=value),
            f"query --observe={pair}",
            "what-if",
            json={"observe": value},
        ),
    )
    yield (
        "A gene's distribution, forced",
        times(
            lambda n: n.model().distribution(gene, set=value),
            f"query --gene={gene} --do={pair}",
            f"distribution?gene={gene}",
            json={"set": value},
        ),
    )
    yield (
        "Probability",
        times(
            lambda n: n.model().probability(value),
            f"query --probability={pair}",
            "probability",
            json={"values": value},
        ),
    )


def _questions(bench, size: str):
    bayes, dynamic, ode, sem = (Result(bench, method, size) for method in _RESULTS)
    yield from _of_any_result(bayes)
    yield from _of_a_model(bayes)
    for result in (bayes, dynamic, sem):
        for name in result.network.table_names[1:]:
            yield f"`{result.network.record.method}`: table `{name}`", result.table(name)
    gene = dynamic.target
    yield (
        "`dynamic`: a curve",
        dynamic.times(
            lambda n: n.courses().curve(gene), f"query --curve={gene}", f"curve?gene={gene}"
        ),
    )
    gene = ode.source
    yield (
        "`ode`: a knockout",
        ode.times(
            lambda n: n.system().knockout(gene),
            f"query --knockout={gene}",
            "knockout",
            json={"gene": gene},
        ),
    )
    gene, marker = sem.target, sem.network.data.markers[0]
    yield "A gene's markers", sem.times(http=f"markers?gene={gene}")
    yield "A gene by genotype", sem.times(http=f"by-genotype?gene={gene}&marker={marker}")


def _files(bench, size: str):
    result = Result(bench, "bayes", size)

    def times(suffix: str, http: str, flags: str = "", **content):
        path, with_values = bench.folder / f"out.{suffix}", "values" in flags
        least = 0 if suffix == "sif" else None  # the others hold every link anyway
        flags += " --min-confidence=0" * (least == 0)
        return result.times(
            lambda n: n.save(path, min_confidence=least, with_values=with_values),
            f"export --out=OUT/out.{suffix} {flags}",
            http,
            **content,
        )

    for suffix in _FORMATS:
        yield f"`.{suffix}`", times(suffix, "export", json={"format": suffix})
    yield "`.html` with the values", times("html", "network.html?with_values=1", "--with-values")
    yield "`.bif`", times("bif", "model.bif")
    yield "`.txt`", times("txt", "methods")
    yield "`.npz`", times("npz", "result.npz")


def _rows(heading: str, measure, bench):
    small, large = (dict(measure(bench, size)) for size in SIZES)
    for name, times in small.items():
        both = by_size(times, large[name])
        yield {heading: name, **{key: pair if any(pair) else None for key, pair in both.items()}}


def queries(bench):
    return _rows("Question", _questions, bench)


def exports(bench):
    return _rows("File", _files, bench)
