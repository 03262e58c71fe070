from argparse import ArgumentParser, Namespace
from pathlib import Path

from annexes.operations import backup
from annexes.reading import Reader
from annexes.viewers import OPERATOR
from config import console
from config.command import AnnexCommand
from rules.display import format_count


class Command(AnnexCommand):
    help = "Load a backup into a new database, SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a file that `annex backup` wrote")
        parser.add_argument("--replace", action="store_true", help="overwrite all that the database holds")

    def prepare(self, options: Namespace) -> None:
        """Skip the first start, which would fill the database with the starter catalog."""

    def run(self, options: Namespace) -> None:
        backup.restore(options.file, replace=options.replace, say=console.say)
        reader = Reader(OPERATOR)
        records = format_count(sum(reader.record_counts().values()), "record")
        print(f"Restored {records}, with their history up to change {reader.last_change()}.")
