"""What the default view shows, or why it shows nothing, in words."""

from typing import TYPE_CHECKING

from genewire.errors import count
from genewire.resample.chance import MAX_CHANCE, MIN_CONFIDENCE

if TYPE_CHECKING:
    from genewire.network.network import Network


def usual_verdict(network: "Network") -> str:
    plan, threshold = network.record.plan, network.threshold
    if not plan.resamples:
        return f"{count(len(network.links), 'link')} from one fit, with no measure of confidence."
    learned = (
        network.links[~network.links["required"]] if "required" in network.links else network.links
    )
    if threshold is not None:
        shown = learned[learned["confidence"] >= threshold]
        text = f"{count(len(shown), 'link')} at confidence {threshold:.3g} or more"
        if not plan.shuffles:
            return f"{text}; chance was not measured."
        expected = shown["chance"].iloc[-1] * len(shown)
        return (
            f"{text}; "
            f"{'fewer than 1' if expected < 0.5 else f'about {expected:.0f}'} expected "
            "by chance."
        )
    if learned.empty:
        return "No link appeared in any resample: these genes vary as unrelated genes do."
    top = learned.iloc[0]
    confident = int((learned["confidence"] >= MIN_CONFIDENCE).sum())
    highest = f"The highest confidence is {top['confidence']:.2f}"
    if not confident:
        return (
            f"No link reached a confidence of {MIN_CONFIDENCE}. {highest}. Either these genes "
            "are unrelated, or there are too few samples to tell."
        )
    confident = int((learned["chance"].head(confident) == top["chance"]).sum())
    if (
        confident * plan.shuffles * MAX_CHANCE < 1
        and top["chance"] * confident * plan.shuffles < 1.5
    ):
        return (
            f"No link stands out from chance yet. {highest}, but {plan.shuffles} "
            "shuffles cannot "
            f'vouch for so few links: set "shuffles" to {-(-20 // confident)} or more.'
        )
    return (
        f"No link stands out from chance. {highest}, but shuffled data, in which no "
        "gene depends "
        "on another, yields such links too. More samples or fewer genes would help."
    )
