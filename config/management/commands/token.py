from argparse import ArgumentParser, Namespace

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError

from annexes.problems import AnnexError
from annexes.writing import writer
from api.models import Token, issue_token
from config import console
from config.command import AnnexCommand
from rules.errors import quoted


class Command(AnnexCommand):
    help = "Make an editor's token for the API, or list or revoke tokens."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", metavar="USER", nargs="?", help="the editor, who is created if need be")
        only = parser.add_mutually_exclusive_group()
        only.add_argument("--list", action="store_true", help="list the tokens, or only this editor's")
        only.add_argument("--revoke", metavar="TOKEN", help="revoke a token, given whole or as it is listed")

    def run(self, options: Namespace) -> None:
        name = (options.user or "").encode(errors="replace").decode()
        tokens = Token.objects.filter(user__username=name) if name else Token.objects.all()
        if options.list:
            for token in tokens.select_related("user").order_by("created"):
                print(f"{token.prefix}  {token.created:%Y-%m-%d %H:%M}  {token.user.username}")
        elif options.revoke:
            prefix = options.revoke.encode(errors="replace").decode()[:14]
            if not tokens.filter(prefix=prefix).delete()[0]:
                raise AnnexError(f"There is no token {quoted(prefix)}. `annex token --list` shows them.")
            print(f"Revoked {prefix}.")
        elif name:
            with writer():
                secret = issue_token(_get_or_create_editor(name))
            print(secret)
        else:
            raise AnnexError("Name the editor whose token it is to be: annex token USER.")


def _get_or_create_editor(name: str) -> User:
    """Return the user, created without a password if new. Raise if inactive or the name is invalid."""
    user = User.objects.filter(username=name).first()
    if user is None:
        user = User(username=name)
        user.set_unusable_password()
        try:
            user.full_clean()
        except ValidationError as error:
            raise AnnexError(f"{quoted(name)} cannot name an editor. {' '.join(error.messages)}") from None
        user.save()
        console.say(f"Created the editor {user.username}, who has no password.")
    if not user.is_active:
        raise AnnexError(f"The editor {quoted(name)} is not active, so a token would not work.")
    return user
