"""Logging in and out, and the links that make an account: the first one's, and invitations."""

from contextlib import nullcontext

from django.contrib import auth, messages
from django.contrib.auth import views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache

from accounts.invitations import find_invitation
from accounts.roles import Role, role_of, set_role
from annexes import rate_limits
from annexes.problems import NotFound
from annexes.writing import writer
from web.accounts import first_run


class Login(views.LoginView):
    template_name = "web/login.html"

    def get_context_data(self, **context: object) -> dict[str, object]:
        """Add `first_run` to the context: True if there is no administrator yet."""
        return super().get_context_data(**context, first_run=not first_run.has_administrator())

    def post(self, request: HttpRequest, *args: object, **options: object) -> HttpResponse:
        """Log in, after counting the attempt against the rate limit."""
        rate_limits.count_request(request, "login")
        return super().post(request, *args, **options)


@method_decorator(login_not_required, name="dispatch")
class Logout(views.LogoutView):
    """On a private site, someone whose login has lapsed is not asked to log in just to log out."""


@login_not_required
def create_first_account(request: HttpRequest, token: str) -> HttpResponse:
    """Render the setup form, or create an administrator, log in and spend the token. A bad token is a 404."""
    rate_limits.count_request(request, "login")
    _require_valid_token(token)
    posted = request.POST if request.method == "POST" else None
    # The name may be that of an account which `annex token` made, and which now gets its password.
    existing = User.objects.filter(username=request.POST.get("username", "").replace("\0", "")).first()
    form = _FirstAccountForm(posted, instance=existing)
    if not form.is_valid():
        return render(request, "web/setup.html", {"form": form}, status=400 if posted else 200)
    user = form.save(commit=False)
    user.is_active = True
    with writer():
        _require_valid_token(token)
        user.save()
        set_role(user, Role.ADMINISTRATOR)
    first_run.delete_token()
    auth.login(request, user)
    messages.success(request, "Your account is ready, and you can edit. Invite others under Accounts.")
    return redirect("web:home")


class _FirstAccountForm(UserCreationForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        """Return the username, which may be taken already if the form edits that very account."""
        return str(self.cleaned_data["username"] if self.instance.pk else super().clean_username())


def _require_valid_token(token: str) -> None:
    """Raise `NotFound` unless this is the setup link's token and there is no administrator yet."""
    if not first_run.is_valid_token(token):
        raise NotFound("This link has been used, or is not the one that `annex serve` printed.")


@login_not_required
@never_cache
def accept_invitation(request: HttpRequest, code: str) -> HttpResponse:
    """Render an invitation's form. A valid post makes the account or sets its password, and logs in."""
    rate_limits.count_request(request, "login")
    invitation, posted = find_invitation(code), request.POST if request.method == "POST" else None
    form: SetPasswordForm[User] | UserCreationForm[User]
    form = SetPasswordForm(invitation.user, posted) if invitation.user else UserCreationForm(posted)
    # Under the lock, a link cannot be used twice, nor a name be taken twice.
    with writer() if posted else nullcontext():
        if not form.is_valid():
            context: dict[str, object] = {
                "form": form,
                "invitation": invitation,
                "role": Role(invitation.role),
            }
            return render(request, "web/accounts/invitation.html", context, status=400 if posted else 200)
        find_invitation(code).delete()
        user = form.save()
        if not invitation.user:
            set_role(user, Role(invitation.role))
    auth.login(request, user)
    messages.success(request, f"Welcome, {user.get_username()}. You are {role_of(user).with_article}.")
    return redirect("web:account")
