from argparse import ArgumentParser, Namespace

from annexes.operations import merging
from config import write_commands
from config.command import AnnexCommand


class Command(AnnexCommand):
    help = "Merge a duplicate into another record, and move every reference to it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("duplicate", metavar="DUPLICATE", help="the record that goes")
        parser.add_argument("into", metavar="INTO", help="the record that stays, with its own figures")
        write_commands.add_arguments(parser)

    def run(self, options: Namespace) -> None:
        duplicate, into = merging.find_pair(options.duplicate, options.into)
        outcome = merging.merge_records(duplicate, into, **write_commands.write_options(options))
        write_commands.print_outcome(outcome, options)
