"""One named value of an item: the text that the page shows, and what it means."""

from dataclasses import dataclass

Value = str | int | float


@dataclass(frozen=True)
class Field:
    text: str
    # A number, an ISO 8601 date or duration, or text where the value is text or cannot be settled.
    value: Value
    # ISO 4217, for a price.
    currency: str | None = None
    # As the page writes it, for a quantity.
    unit: str | None = None
    # The top of a rating's scale, where the page names it.
    best: int | float | None = None
    # The header or label that the page shows for it.
    label: str | None = None
    # The address that its text links to.
    url: str | None = None

    def as_json(self) -> dict[str, Value]:
        return {key: value for key, value in vars(self).items() if value is not None}
