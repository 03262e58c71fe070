from argparse import ArgumentParser, Namespace

from annexes.operations import releasing
from annexes.reading import Reader
from config import console
from config.command import AnnexCommand, current_user
from rules.display import display_value


class Command(AnnexCommand):
    help = "Freeze the catalog as a named edition, or list the editions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("name", metavar="NAME", nargs="?", help="such as 1988.1; leave it out to list them")
        add("-m", "--message", default="", help="what the edition is")

    def run(self, options: Namespace) -> None:
        """Create the named release, or list the releases if neither a name nor a message is given."""
        if options.name is not None or options.message:
            name = options.name or ""
            release = releasing.create_release(name, message=options.message, author=current_user().name)
            print(f"Release {release.name} is the catalog as of change {release.change}.")
            return
        releases = Reader().releases()
        for release in releases:
            message = f": {display_value(release.message)}" if release.message else ""
            by = display_value(release.author) + message
            print(f"{release.name}  change {release.change}, {release.at:%Y-%m-%d}, by {by}")
        if not releases:
            console.say("There are no releases yet. `annex release NAME` makes one.")
