"""Logging in and out, the first account, and a new password. Other accounts are made in the admin."""

from django.contrib import auth, messages
from django.contrib.auth import views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator

from annexes import rate_limits
from annexes.problems import NotFound
from annexes.writing import writer
from web.accounts import access, first_run


class Login(views.LoginView):
    template_name = "web/login.html"

    def get_context_data(self, **context: object) -> dict[str, object]:
        """Add `first_run` to the context: True if there is no editor yet."""
        return super().get_context_data(**context, first_run=not first_run.has_editor())

    def post(self, request: HttpRequest, *args: object, **options: object) -> HttpResponse:
        """Log in, after counting the attempt against the rate limit."""
        rate_limits.count_request(request, "login")
        return super().post(request, *args, **options)


@method_decorator(login_not_required, name="dispatch")
class Logout(views.LogoutView):
    """On a private site, someone whose login has lapsed is not asked to log in just to log out."""


@login_not_required
def create_first_account(request: HttpRequest, token: str) -> HttpResponse:
    """Render the setup form, or create a superuser, log in and spend the token. A bad token is a 404."""
    rate_limits.count_request(request, "login")
    _require_valid_token(token)
    posted = request.POST if request.method == "POST" else None
    # The name may be that of an account which `annex token` made, and which now gets its password.
    existing = User.objects.filter(username=request.POST.get("username", "").replace("\0", "")).first()
    form = _FirstAccountForm(posted, instance=existing)
    if not form.is_valid():
        return render(request, "web/setup.html", {"form": form}, status=400 if posted else 200)
    user = form.save(commit=False)
    user.is_active = user.is_staff = user.is_superuser = True
    with writer():
        _require_valid_token(token)
        user.save()
    first_run.delete_token()
    auth.login(request, user)
    messages.success(request, "Your account is ready, and you can edit. Add other editors under Accounts.")
    return redirect("web:home")


class _FirstAccountForm(UserCreationForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        """Return the username, which may be taken already if the form edits that very account."""
        return str(self.cleaned_data["username"] if self.instance.pk else super().clean_username())


def _require_valid_token(token: str) -> None:
    """Raise `NotFound` unless this is the setup link's token and there is no editor yet."""
    if not first_run.is_valid_token(token):
        raise NotFound("This link has been used, or is not the one that `annex serve` printed.")


@access.editors_only
def change_password(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = PasswordChangeForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_bound:
        rate_limits.count_request(request, "login")
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("web:home")
    return render(request, "web/password.html", {"form": form}, status=400 if form.is_bound else 200)
