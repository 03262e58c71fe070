"""The Accounts page, on which an administrator invites people and sets their roles."""

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import invitations
from accounts.models import Invitation
from accounts.roles import Right, Role, administrators, role_of, set_role
from annexes.problems import AnnexError, NotFound
from annexes.writing import writer
from games import links
from web.accounts import access

CLOSED = "closed"
"""The choice, beside the roles, that stops an account's login and tokens."""


class InvitationForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Invitation
        fields = ["note", "role"]


@access.needs(Right.MANAGE_ACCOUNTS)
@never_cache
def account_list(request: HttpRequest) -> HttpResponse:
    """List the accounts and the open invitations. A post makes an invitation, which only its answer shows."""
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _render_accounts(request, form)
    note = form.cleaned_data["note"]
    code = invitations.invite(Role(form.cleaned_data["role"]), note, issuer=access.logged_in_user(request))
    return _render_accounts(request, InvitationForm(), code, note)


@require_POST
@access.needs(Right.MANAGE_ACCOUNTS)
def withdraw_invitation(request: HttpRequest, number: int) -> HttpResponse:
    with writer():
        if Invitation.objects.filter(pk=number).delete()[0]:
            messages.success(request, "That link no longer works.")
    return redirect("web:accounts")


@require_POST
@access.needs(Right.MANAGE_ACCOUNTS)
def change_role(request: HttpRequest, number: int) -> HttpResponse:
    """Give another account the posted role, or close it. One's own stays, so an administrator remains."""
    choice = request.POST.get("role")
    with writer():
        user = _find_user(number)
        # Of two administrators who demote each other at once, the second is no longer one.
        if not administrators().filter(pk=access.logged_in_user(request).pk).exclude(pk=number).exists():
            raise AnnexError("It takes another administrator to change this account's role.")
        if choice not in [*Role.values, CLOSED]:
            raise AnnexError("Choose one of the roles.")
        user.is_active = choice != CLOSED
        user.save(update_fields=["is_active"])
        if user.is_active:
            set_role(user, Role(choice))
    state = role_of(user).with_article if user.is_active else "closed, and its login and tokens do not work"
    messages.success(request, f"The account {user.get_username()} is now {state}.")
    return redirect("web:accounts")


@require_POST
@access.needs(Right.MANAGE_ACCOUNTS)
@never_cache
def offer_password(request: HttpRequest, number: int) -> HttpResponse:
    """Show a new link with which the account's holder sets a password."""
    user = _find_user(number)
    code = invitations.offer_new_password(user, issuer=access.logged_in_user(request))
    return _render_accounts(request, InvitationForm(), code, user.username)


def _find_user(number: int) -> User:
    if user := User.objects.filter(pk=number).first():
        return user
    raise NotFound("There is no such account.")


def _render_accounts(
    request: HttpRequest, form: InvitationForm, code: str = "", whose: str = ""
) -> HttpResponse:
    """Render the page, with the link for this code if one has just been made."""
    users = User.objects.prefetch_related("groups").order_by(Lower("username"))
    address = links.address_for(request)
    context = {
        "form": form,
        "accounts": [(user, role_of(user).value if user.is_active else CLOSED) for user in users],
        "choices": [*Role.choices, (CLOSED, "Closed")],
        "invitations": invitations.open_invitations(),
        "days": invitations.DAYS_VALID,
        "link": code and f"{address}{reverse('web:invitation', args=[code])}",
        "whose": whose,
        "is_local": links.is_local(address),
    }
    return render(request, "web/accounts/list.html", context, status=400 if form.errors else 200)
