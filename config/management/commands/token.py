from argparse import ArgumentParser, Namespace

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError

from accounts.models import Token
from accounts.roles import Role, role_of, set_role
from accounts.tokens import LISTED_LENGTH, issue_token
from annexes.problems import AnnexError
from annexes.writing import writer
from config import console
from config.command import AnnexCommand
from rules.errors import quoted


class Command(AnnexCommand):
    help = "Make an account's token for the API, or list or revoke tokens."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "user", metavar="USER", nargs="?", help="the account, which is created if need be"
        )
        only = parser.add_mutually_exclusive_group()
        only.add_argument("--list", action="store_true", help="list the tokens, or only this account's")
        only.add_argument("--role", choices=Role.values, help="the role of a new account: editor unless told")
        only.add_argument("--revoke", metavar="TOKEN", help="revoke a token, given whole or as it is listed")

    def run(self, options: Namespace) -> None:
        name = (options.user or "").encode(errors="replace").decode()
        tokens = Token.objects.filter(user__username=name) if name else Token.objects.all()
        if options.list:
            for token in tokens.select_related("user"):
                print(f"{token.prefix}  {token.created:%Y-%m-%d %H:%M}  {token.user.username}")
        elif options.revoke:
            prefix = options.revoke.encode(errors="replace").decode()[:LISTED_LENGTH]
            if not tokens.filter(prefix=prefix).delete()[0]:
                raise AnnexError(f"There is no token {quoted(prefix)}. `annex token --list` shows them.")
            print(f"Revoked {prefix}.")
        elif name:
            with writer():
                secret = issue_token(_get_or_create_user(name, Role(options.role) if options.role else None))
            print(secret)
        else:
            raise AnnexError("Name the account whose token it is to be: annex token USER.")


def _get_or_create_user(name: str, role: Role | None) -> User:
    """Return the user, created without a password if new. Raise if they are closed, or have another role."""
    user = User.objects.filter(username=name).first()
    if user is None:
        user = User(username=name)
        user.set_unusable_password()
        try:
            user.full_clean()
        except ValidationError as error:
            raise AnnexError(f"{quoted(name)} cannot name an account. {' '.join(error.messages)}") from None
        user.save()
        set_role(user, role or Role.EDITOR)
        console.say(f"Created the {role_of(user)} {user.username}, who has no password.")
    if not user.is_active:
        raise AnnexError(f"The account {quoted(name)} is not active, so a token would not work.")
    if role and role is not role_of(user):
        raise AnnexError(
            f"{quoted(name)} is {role_of(user).with_article}, and a token has its account's role."
            " Change that on the Accounts page, or name a new account."
        )
    return user
