"""The figures that the rules use. An admin can change them; memory and document text cannot."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from invoices.document import Number

Currency = Annotated[str, StringConstraints(pattern=r"^[A-Z]{3}$")]
Country = Annotated[str, StringConstraints(pattern=r"^[A-Z]{2}$")]
Limit = Annotated[Number, Field(ge=0)]
Percent = Annotated[Number, Field(ge=0, le=100)]

STRICT_NUMBER = r"^INV-\d{4}-\d{5}$"
StrictCurrency = Literal["USD", "EUR", "PEN"]


def _rates(**by_country: str) -> dict[str, list[Decimal]]:
    return {country: [Decimal(rate) for rate in rates.split()] for country, rates in by_country.items()}


class Policy(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    profile: Literal["standard", "strict"] = "standard"
    price_tolerance_percent: Percent = Decimal(2)
    price_tolerance_amounts: dict[Currency, Limit] = {"EUR": Decimal(25), "USD": Decimal(25), "PEN": Decimal(100)}
    approval_limits: dict[Currency, Limit] = {"EUR": Decimal(10000), "USD": Decimal(10000), "PEN": Decimal(35000)}
    rounding_per_line: Limit = Decimal("0.01")
    rounding_at_most: Limit = Decimal("0.05")
    duplicate_days: Annotated[int, Field(ge=0, le=366)] = 7
    tax_rates: dict[Country, list[Percent]] = _rates(
        AR="2.5 5 10.5 21 27",
        AT="10 13 20",
        BE="6 12 21",
        CL="19",
        CO="5 19",
        DE="7 19",
        ES="4 10 21",
        FR="2.1 5.5 10 20",
        GB="5 20",
        IE="4.8 9 13.5 23",
        IT="4 5 10 22",
        MX="8 16",
        NL="9 21",
        PE="10 10.5 18",
        PT="6 13 23",
    )
    """A rate of zero is always allowed."""
    surcharge_rates: dict[Country, list[Percent]] = _rates(ES="0.5 1.4 1.75 5.2")
    """Taxes charged on a base that already bears another, such as the recargo de equivalencia."""
