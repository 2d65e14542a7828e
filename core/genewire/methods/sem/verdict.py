"""What a result shows, in words."""

from typing import TYPE_CHECKING

from genewire.errors import count
from genewire.methods.sem.table import edge_table, shuffled_shares
from genewire.network.verdict import usual_verdict
from genewire.resample.chance import MIN_CONFIDENCE, default_threshold

if TYPE_CHECKING:
    from genewire.network.network import Network

_SETTLED_RHAT = 1.1


def change_threshold(network: "Network") -> float | None:
    """The `change` from which a difference is shown, or None if none stands out from chance."""
    links = network.links
    return default_threshold(links["change"].to_numpy(), links["change_chance"].to_numpy())


def verdict(network: "Network") -> str:
    parts = [_edges(network)]
    if "change" in network.links and len(network.shown()):
        parts.append(_changes(network))
    if "rhat" in network.links and len(network.shown()):
        parts.append(_convergence(network))
    return " ".join(parts)


def remarks(network: "Network") -> list[str]:
    guarded = network.data.dosages is not None and network.record.options["safe"]
    safe = (
        "Hidden factors were removed before the search, and an edge counted only where an "
        "instrumental-variable test on the genotypes confirmed it."
    )
    compared = "change" in network.links and len(network.shown())
    return [safe] * guarded + ([_changes(network)] if compared else [])


def _edges(network: "Network") -> str:
    plan, links, threshold = network.record.plan, network.links, network.threshold
    if network.data.dosages is None:
        return f"{usual_verdict(network)} Without genotypes, no direction is claimed."
    if not network.record.options["safe"]:
        return f"{usual_verdict(network)} Nothing guards against hidden confounders."
    if not plan.resamples:
        others = len(edge_table(network.fits, plan, joint=False, confirmed=False))
        return (
            f"{count(len(links), 'edge')} confirmed by the genotypes, and {others:,} not, from one "
            "fit, with no measure of confidence."
        )
    shuffled = shuffled_shares(network.fits, plan)
    if threshold is not None:
        text = (
            f"{count(len(network.shown()), 'edge')} confirmed by the genotypes at confidence "
            f"{threshold:.3g} or more"
        )
        if not plan.shuffles:
            return f"{text}; chance was not measured."
        weakest = network.shown()["confidence"].min()
        step = 1 / plan.shuffle_resamples
        mean = (shuffled > max(weakest - step, 0) + 1e-9).sum() / plan.shuffles
        return f"{text}; shuffled genotypes give {mean:.2g} as confident on average."
    if confident := int((links["confidence"] >= MIN_CONFIDENCE).sum()):
        mean = (shuffled >= MIN_CONFIDENCE).sum() / plan.shuffles
        return (
            f"No edge stands out from chance. The genotypes confirm {confident:,}, but "
            f"{count(plan.shuffles, 'shuffle')} of them give {mean:.2g} on average, which cannot "
            'vouch for so few. More samples, fewer genes or more "shuffles" would help.'
        )
    if found := int((links["confidence"] + links["unconfirmed"] >= MIN_CONFIDENCE).sum()):
        return (
            f"The genotypes confirm no edge. The model fits {count(found, 'edge')}, but no target "
            "follows its source's markers clearly enough: these genes may share a hidden cause, or "
            "the eQTLs are too weak for this many samples. More samples would help."
        )
    return (
        "The genotypes confirm no edge, and the model fits none reliably. Either these genes do "
        "not act on each other, or there are too few samples to tell."
    )


def _changes(network: "Network") -> str:
    links, threshold = network.links, change_threshold(network)
    between = " and ".join(network.data.conditions)
    if threshold is None and (sure := int((links["change"] >= MIN_CONFIDENCE).sum())):
        plan = network.record.plan
        by_chance = (shuffled_shares(network.fits, plan, changes=True) >= MIN_CONFIDENCE).sum()
        return (
            f"No difference between {between} stands out from chance. The resamples show "
            f"{sure:,}, but {count(plan.shuffles, 'shuffle')} of the conditions give "
            f"{by_chance / plan.shuffles:.2g} on average, which cannot vouch for so few. More "
            '"shuffles" or samples would help.'
        )
    if threshold is None:
        return f"No difference between {between} stands out from chance."
    changed = int((links["change"] >= threshold).sum())
    return f"{count(changed, 'edge')} {'differs' if changed == 1 else 'differ'} between {between}."


def _convergence(network: "Network") -> str:
    rhat, chains = network.shown()["rhat"], count(network.record.plan.real_fits, "chain")
    if unsettled := int((rhat > _SETTLED_RHAT).sum()):
        return (
            f"With {chains}, {count(unsettled, 'weight')} did not converge (R-hat up to "
            f'{rhat.max():.2f}): raise "sweeps".'
        )
    return f"The {chains} converged (R-hat at most {rhat.max():.2f})."
