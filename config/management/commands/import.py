from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

import orjson

from annexes import importing
from annexes.importing.articles.sources.fetching import is_url
from annexes.operations import imports
from annexes.problems import group_by_cause
from annexes.reading.differences import compare
from annexes.writing import Effect, Policy
from config import console, terminal, write_commands
from config.command import AnnexCommand, current_user, parse_pairs
from rules.display import display_value, format_count

MOST_LISTED = 60


class Command(AnnexCommand):
    help = "Read articles, listings, spreadsheets or JSON into the catalog, all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add(
            "files",
            metavar="FILE",
            nargs="+",
            type=_parse_path_or_url,
            help="a file, a folder, or a Wikipedia article's address",
        )
        add("--annex", metavar="COLLECTION", help="what a table holds, such as ships or D")
        add_many = partial(add, action="append", default=[])
        add_many("--map", metavar="HEADER=FIELD", help="read a column as this field; #1 is the first column")
        add_many("--set", metavar="FIELD=VALUE", help="give every record this value")
        add_many("--default", metavar="FIELD=VALUE", help="as --set, but only where the file has no value")
        add_many("--skip-sheet", metavar="NAME", help="leave this sheet out")
        add_many("--same", metavar="NAME", help="take this likely duplicate as the record that it resembles")
        add("--source", metavar="TITLE", help="add this source to every record")
        add("--fit", metavar="NAME", help="which of an article's several fits to read")
        add(
            "--all-fits", action="store_true", help="bring in an article's other fits too, as dated followers"
        )
        add("--create-missing", action="store_true", help="make a marked stub for each unknown system")
        add("--skip-invalid", action="store_true", help="report the rows with errors, and write the rest")
        add("--replace", action="store_true", help="a listing or JSON record replaces the whole record")
        add("--overwrite", action="store_true", help="the file wins its conflicts")
        add("--with-rules", action="store_true", help="take another database's rule tables and Annex Q too")
        write_commands.add_arguments(parser)

    def run(self, options: Namespace) -> None:
        progress = console.Progress()
        mapping = parse_pairs(options.map, "HEADER=FIELD", last=True)
        settings = parse_pairs(options.set, "FIELD=VALUE")
        policy = Policy(
            dry_run=options.dry_run,
            skip_invalid=options.skip_invalid,
            create_missing=options.create_missing,
            source=options.source,
            progress=progress,
            same=tuple(options.same),
            overwrite=options.overwrite,
            with_rules=options.with_rules,
        )
        reading = importing.Options(
            options.annex,
            mapping,
            settings,
            progress,
            options.fit,
            defaults=parse_pairs(options.default, "FIELD=VALUE"),
            sheets=dict.fromkeys(options.skip_sheet, importing.SKIP),
            replace=options.replace,
            all_fits=options.all_fits,
        )
        outcome = imports.import_files(
            options.files, reading, policy, message=options.message, author=current_user()
        )
        console.print_notices(outcome.notices, every=options.all_notices)
        if outcome.skipped:
            console.print_errors(outcome.skipped if options.all_notices else group_by_cause(outcome.skipped))
            console.say(f"Skipped the records with {format_count(len(outcome.skipped), 'error')} above.")
        for effect in outcome.effects if options.dry_run else []:
            print(*_preview_lines(effect), sep="\n")
        if not options.dry_run and len(outcome.effects) <= MOST_LISTED:
            for effect in outcome.effects:
                print(effect.action.value, effect.reference)
        print(write_commands.summarize(outcome.counts(), outcome.change, dry_run=options.dry_run))


def _parse_path_or_url(text: str) -> Path | importing.Address:
    return importing.Address(text) if is_url(text) else Path(text)


def _preview_lines(effect: Effect) -> list[str]:
    """Return what a dry run shows of one record: its changes, or all the figures of a new one."""
    comparison = compare(effect.reference, effect.before, effect.after, effect.action.value)
    lines = list(terminal.comparison_lines(comparison))
    if effect.before is None and effect.after:
        document = orjson.loads(effect.after)
        derived = {name: document["derived"].get(name) for name in ("damage_points", "breakdown")}
        figures = {name: value for name, value in document.items() if name not in {"key", "name", "derived"}}
        for prefix, values in (("", figures), ("derived ", derived)):
            lines += [
                f"    {prefix}{name}: {display_value(value)}"
                for name, value in values.items()
                if value not in (None, [], {})
            ]
    return lines
