"""A user's own account: their password and their tokens."""

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.roles import rights_of, role_of
from accounts.tokens import issue_token
from annexes import rate_limits
from annexes.writing import writer
from web.accounts import access

MOST_TOKENS = 20


class TokenForm(forms.Form):
    purpose = forms.CharField(label="What it is for", max_length=100, required=False)


@access.needs_account
@never_cache
def account_page(request: HttpRequest) -> HttpResponse:
    """Show the user's role and tokens. A post makes a token, which only its answer shows."""
    user, secret = access.logged_in_user(request), None
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with writer():
            if user.tokens.count() >= MOST_TOKENS:
                form.add_error(None, f"You have {MOST_TOKENS} tokens, which is the limit. Revoke one first.")
            else:
                secret, form = issue_token(user, form.cleaned_data["purpose"]), TokenForm()
    role = role_of(user)
    context = {"role": role, "rights": rights_of(role), "tokens": user.tokens.all(), "secret": secret}
    status = 400 if form.errors else 200
    return render(request, "web/accounts/own.html", context | {"form": form}, status=status)


@require_POST
@access.needs_account
def revoke_token(request: HttpRequest, number: int) -> HttpResponse:
    with writer():
        if access.logged_in_user(request).tokens.filter(pk=number).delete()[0]:
            messages.success(request, "The token is revoked.")
    return redirect("web:account")


@access.needs_account
def change_password(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = PasswordChangeForm(access.logged_in_user(request), posted)
    if form.is_bound:
        rate_limits.count_request(request, "login")
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("web:account")
    return render(request, "web/password.html", {"form": form}, status=400 if form.is_bound else 200)
