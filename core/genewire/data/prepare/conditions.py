"""Which conditions are compared."""

from genewire.data.dataset import Dataset
from genewire.data.prepare.draft import Draft
from genewire.data.prepare.options import Design
from genewire.data.tables.cells import is_missing
from genewire.errors import OptionError, some

# Common names for the untreated condition, though they mean "missing" elsewhere.
_UNTREATED = {"none", "-", "null", "nd"}


def condition_key(cell: str) -> str:
    """What tells conditions apart. Empty where a sample has none."""
    return "" if is_missing(cell) and cell.casefold() not in _UNTREATED else cell.casefold()


def choose_conditions(draft: Draft, dataset: Dataset, design: Design) -> None:
    if "condition" not in draft.samples:
        if design.compare:
            raise OptionError(
                'There are no conditions to compare. Add a sample sheet with a column "condition".'
            )
        return
    keys = draft.samples["condition"].map(condition_key)
    sheet, present = dataset.companions.samples or {}, set(keys) - {""}
    names: dict[str, str] = {}
    for cell in [*sheet.get("condition", []), *draft.samples["condition"]]:
        if condition_key(cell) in present:
            names.setdefault(condition_key(cell), cell)
    for name in design.compare:
        if condition_key(name) not in names:
            raise OptionError(
                f'No sample has the condition "{name}". Choose two of {some(names.values(), 10)}.'
            )
    if design.compare:
        chosen = set(map(condition_key, design.compare))
        names = {key: name for key, name in names.items() if key in chosen}
    draft.conditions = list(names.values())
    if len(names) == 2 and not design.pooled:
        reason = f"condition is not {' or '.join(draft.conditions)}"
        draft.set_aside_samples(~keys.isin(names).to_numpy(), reason)
