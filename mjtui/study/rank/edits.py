"""Changes to a form that keep its fields in step with each other."""

from contextlib import suppress
from fractions import Fraction

from mjtui.core.errors import MjtuiError
from mjtui.study.rank.form import (
    CHOICES,
    DEFAULTS,
    RATES,
    Form,
    decimal_text,
    parse_named,
    parse_rate,
    read_form,
)
from mjtui.study.rank.ladder import LEVELS, RANKS, START_RATING, TOP

EXAMPLE: Form = {
    "rank": "2d",
    "points": "400",
    "room": "joukyuu",
    "target": "3d",
    **dict.fromkeys(RATES, "25"),
    **DEFAULTS,
}
_STEPS = {"points": 15, "horizon": 50, "rating": 10, "played": 10, "table_rating": 10, "sample": 50, "per_day": 1}
_FIRST_VALUES = {"rating": START_RATING, "table_rating": START_RATING, "played": 0, "sample": 100}


def with_text(form: Form, field: str, text: str) -> Form:
    """A bad choice is refused. Any other text is kept, to be flagged."""
    if field not in CHOICES:
        return {**form, field: text}
    name = parse_named(field, text)
    if field != "rank" or "rank" not in form:
        return {**form, field: name}
    # Points and a target that were merely the old rank's defaults follow the new one. Typed ones stay.
    old, new, follows = LEVELS[form["rank"]], LEVELS[name], {}
    if form.get("points") == str(RANKS[old].start):
        follows["points"] = str(RANKS[new].start)
    if (target := LEVELS.get(form.get("target", ""), TOP)) == old + 1 or target <= new:
        follows["target"] = RANKS[new + 1].name
    return {**form, **follows, field: name}


def nudged(form: Form, field: str, direction: int) -> Form:
    """One step up or down, unless that would leave the field's range."""
    if field in CHOICES:
        names = CHOICES[field]
        at = names.index(form[field]) + direction if form.get(field) in names else 0
        changed = with_text(form, field, names[max(min(at, len(names) - 1), 0)])
    elif field in RATES:
        changed = _nudged_rate(form, field, direction)
    else:
        changed = _nudged_number(form, field, direction)
    spoiled = read_form(changed).faults.keys() - read_form(form).faults.keys()
    return form if field in spoiled else changed


def _nudged_number(form: Form, field: str, direction: int) -> Form:
    """The field is read among good ones, since others of the form may be at fault."""
    alone = {**EXAMPLE, "rank": form["rank"], "points": "", "target": "", field: form.get(field, "")}
    if (setup := read_form(alone).setup) is None:
        return form
    value = getattr(setup.course if field in ("points", "horizon") else setup, field)
    value = _FIRST_VALUES[field] if value is None else value + direction * _STEPS[field]
    return {**form, field: decimal_text(Fraction(value))}


def _nudged_rate(form: Form, field: str, direction: int) -> Form:
    """While the rates add up, 3rd place makes room for the others, and 2nd for it."""
    with suppress(MjtuiError):
        rates = {name: parse_rate(form.get(name) or "0") for name in RATES}
        if sum(rates.values()) == 100:
            rates["second" if field == "third" else "third"] -= direction
        rates[field] += direction
        if min(rates.values()) >= 0:
            return {**form, **{name: decimal_text(rate) for name, rate in rates.items()}}
    return form
