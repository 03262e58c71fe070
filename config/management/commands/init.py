from argparse import ArgumentParser, Namespace

from django.conf import settings
from django.db import connection

from annexes.models import State
from annexes.operations import startup
from annexes.problems import AnnexError
from annexes.reading import Reader
from annexes.viewers import OPERATOR
from config import console
from config.command import AnnexCommand
from rules.display import format_count


class Command(AnnexCommand):
    help = "Create the database and load the starter catalog."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--empty", action="store_true", help="load only the rule tables and the nations")

    def prepare(self, options: Namespace) -> None:
        """Create or upgrade the database, and load the starter catalog unless `--empty` is given."""
        startup.prepare(starter=not options.empty, say=console.say)

    def run(self, options: Namespace) -> None:
        """Print the record count and the database's location. Refuse `--empty` if it has the starter."""
        if options.empty and State.objects.get().starter:
            raise AnnexError(
                "This database has the starter catalog already, and init removes nothing."
                " Use `annex delete --starter`, or set ANNEX_HOME to a new folder."
            )
        where = "PostgreSQL" if connection.vendor == "postgresql" else settings.ANNEX_HOME
        records = format_count(sum(Reader(OPERATOR).record_counts().values()), "record")
        print(f"Ready: {records} in {where}.")
