"""Faults of a whole column. Each is one error, in place of one for every row or of wrong figures."""

from decimal import Decimal

from annexes.fields import Number
from annexes.importing.job import Job
from annexes.importing.layout import Table
from annexes.notation.cells import CellReader
from annexes.notation.headings import Heading, vocabulary
from annexes.notation.units import is_measure, unit_named, units_like
from annexes.problems import Advice, Unfit
from rules.display import number
from rules.errors import quoted

ROWS_SAMPLED = 5000


def cells_of(table: Table, column: int) -> list[str]:
    return [row[column] for _, row in table.rows[:ROWS_SAMPLED] if column < len(row) and row[column]]


def lacks_its_unit(table: Table, column: int, reader: CellReader, job: Job) -> bool:
    """Refuse a column with no unit whose figures are all unlikely, but would be usual in another unit."""
    field, heading = reader.field, reader.heading
    own = unit_named(field.unit)
    if not isinstance(field, Number) or heading.unit or heading.states_unit or not is_measure(own):
        return False
    figures: list[float] = []
    for cell in cells_of(table, column):
        try:
            values = [one for one in reader(cell).values.values() if one]
        except Unfit:
            continue
        if any(map(field.is_usual, values)) or (values and any(map(str.isalpha, cell))):
            return False
        figures += values
    ends = [min(figures), max(figures)] if figures[1:] else []
    fitting = [
        unit
        for unit in units_like(own)
        if ends and all(field.is_usual(float(Decimal(str(one)) * unit.size / own.size)) for one in ends)
    ]
    if not fitting:
        return False
    text = (
        f"The column gives no unit, and its figures, {number(ends[0])} to {number(ends[-1])}, cannot be in"
        f" {own.name}. They would fit {' or '.join(unit.name for unit in fitting[:3])}."
    )
    _ask_for_unit(table, column, heading, text, fitting[0].name, job)
    return True


def with_strange_unit(
    table: Table, column: int, text: str, mapped: Heading | None, job: Job
) -> Heading | None:
    """Refuse a heading whose unit is not known, and give the figure that it names."""
    if not (found := vocabulary(table.collection).strange_unit(text, mapped)):
        return None
    heading, unit = found
    known = [one.name for one in units_like(unit_named(table.collection.fields[heading.name].unit))]
    message = f"{quoted(unit)} is no unit that is known for this figure. These are: {', '.join(known)}."
    _ask_for_unit(table, column, heading, message, known[0], job)
    return heading


def _ask_for_unit(table: Table, column: int, heading: Heading, text: str, unit: str, job: Job) -> None:
    family = vocabulary(table.collection).families.get(heading.name)
    label = (
        family.noun.capitalize() if heading.vague and family else table.collection.fields[heading.name].label
    )
    place, typed = table.place(table.header[0], column), "".join(table.header[1][column : column + 1])
    job.reading.refuse(
        text, place, Advice.GIVE_UNIT, heading=typed or f"#{column + 1}", label=label, unit=unit
    )


def names_are_elsewhere(table: Table, named: dict[int, Heading], kept: dict[int, Heading], job: Job) -> bool:
    """Refuse a table whose column of names is empty, while another that could be it is not."""
    identifying = [column for column, one in kept.items() if one.name in ("name", "key")]
    others = [column for column, one in named.items() if one.name == "name" and cells_of(table, column)]
    if not others or any(cells_of(table, column) for column in identifying):
        return False
    heading = table.header[1][others[0]]
    text = f"The column has no names. They may be under {quoted(heading)}."
    job.reading.refuse(text, table.place(table.header[0], identifying[0]), Advice.PICK_NAME, heading=heading)
    return True
