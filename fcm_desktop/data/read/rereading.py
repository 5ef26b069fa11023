"""Read a new file as an earlier one was read."""

from collections.abc import Callable, Iterator

from fcm_desktop.base.errors import UserError
from fcm_desktop.data.read.reader import Renames, read_table
from fcm_desktop.data.source import MEANINGS, ReadOptions, Source
from fcm_desktop.data.table import Table

_PLACES = ("sheet", "skip_rows", "header_rows", "footer_rows", "encoding", "separator")


def read_like(
    source: Source,
    earlier: Table,
    options: ReadOptions,
    suits: Callable[[Table], bool],
    renames: Renames,
) -> Table:
    """What cells mean is always replayed. Where they are is replayed only as far as it fits.

    So a title or a footer that the new file lacks costs it no rows. `options` overrule all.
    """
    asked, found = earlier.reading.asked, earlier.reading.found
    unchanged = [
        name for name in MEANINGS if getattr(options, name) == getattr(ReadOptions(), name)
    ]
    options = options.replace(
        missing_values=(*asked.missing_values, *options.missing_values),
        **{name: getattr(asked, name) for name in unchanged},
    )
    outcomes: dict[ReadOptions, Table | UserError] = {}

    def tables(*attempts: ReadOptions) -> Iterator[Table]:
        for attempt in attempts:
            if attempt not in outcomes:
                try:
                    outcomes[attempt] = read_table(source, attempt, earlier, renames)
                except UserError as error:
                    outcomes[attempt] = error
            if isinstance(outcome := outcomes[attempt], Table):
                yield outcome

    options = _filled(options, asked, ("names_row",))
    chosen = _filled(options, asked, _PLACES)
    if chosen != options:
        for table in tables(chosen):
            if suits(table) and _same_rows(table, earlier):
                return table
    attempts = [
        _filled(options, found, ("sheet",)),
        options,
        chosen,
        _filled(options, found, ("header_rows",)),
        _filled(options, found, ("skip_rows", "header_rows")),
    ]
    if best := next(filter(suits, tables(*attempts)), None):
        return best
    if isinstance(outcome := outcomes[options], UserError):
        raise outcome
    return outcome


def _filled(options: ReadOptions, others: ReadOptions, names: tuple[str, ...]) -> ReadOptions:
    """With the other options' values where these leave the choice to the reader."""
    open_names = [name for name in names if getattr(options, name) is None]
    return options.replace(**{name: getattr(others, name) for name in open_names})


def _same_rows(table: Table, earlier: Table) -> bool:
    first, earlier_first = (next(iter(each.columns.values())).cells for each in (table, earlier))
    return bool(first.equals(earlier_first))
