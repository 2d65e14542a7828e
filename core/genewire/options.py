"""The base of every group of settings. Help, `--set`, the API and the form derive from these."""

import difflib
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ValidationError

from genewire.errors import OptionError


def _split_commas(value: object) -> object:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return value


NameList = Annotated[list[str], BeforeValidator(_split_commas)]
"""A list, or names separated by commas."""


class Options(BaseModel, frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False):
    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> Self:
        """Take this group's settings from `given`, and ignore the others. None is the default."""
        own = {k: v for k, v in given.items() if k in cls.model_fields and v is not None}
        try:
            return cls.model_validate(own)
        except ValidationError as error:
            first = error.errors()[0]
            key = str(first["loc"][0])
            reason = (
                first["msg"]
                .removeprefix("Value error, ")
                .replace("Input should", "should")
                .partition(", unable")[0]
            )
            raise OptionError(f'The setting "{key}" is {own[key]!r}, but {reason}.') from None

    def with_defaults(self, **defaults: Any) -> Self:
        """Fill in those of the settings that are None."""
        unset = {key: value for key, value in defaults.items() if getattr(self, key) is None}
        return self.model_copy(update=unset)


def refuse_unknown(given: Iterable[str], *groups: type[Options]) -> None:
    known = [key for group in groups for key in group.model_fields]
    for key in given:
        if key not in known:
            listed = (key for group in groups for key in group.model_json_schema()["properties"])
            known = list(dict.fromkeys(listed))
            close = difflib.get_close_matches(key.lower(), known, 1)
            advice = f'Did you mean "{close[0]}"?' if close else f"Choose from {', '.join(known)}."
            raise OptionError(f'There is no setting "{key}". {advice}')
