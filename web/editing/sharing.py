"""The page on which a force's owner says who else sees it."""

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Q
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts.roles import Right, role_of
from annexes.operations import sharing
from annexes.operations.sharing import Audience
from annexes.viewers import Viewer
from rules.references import Reference
from web.accounts import access
from web.presenting.values import url_of


class _AccountChoices(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: User) -> str:
        return f"{obj.username} ({role_of(obj)})"


class SharingForm(forms.Form):
    def __init__(self, audience: Audience | None, data: QueryDict | None) -> None:
        """Offer every active account, and any closed one that has the force already."""
        owner, shared_with = (audience.owner, audience.shared_with) if audience else (None, frozenset())
        super().__init__(data, initial={"owner": owner, "shared_with": sorted(shared_with)})
        offered = Q(is_active=True) | Q(pk__in=[owner, *shared_with])
        users = User.objects.filter(offered).prefetch_related("groups").order_by(Lower("username"))
        self.fields["shared_with"] = _AccountChoices(
            users.exclude(pk=owner or 0) if data is None else users,
            label="Share it with",
            help_text="They see every side's orders, and its earlier versions. An editor among them can also"
            " change and publish it.",
            widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
            required=False,
        )
        self.fields["owner"] = forms.ModelChoiceField(
            users,
            help_text="If you hand it to someone else, it becomes their secret.",
            empty_label="Choose one",
        )


@access.needs(Right.BUILD_FORCES)
def share_force(request: HttpRequest, key: str) -> HttpResponse:
    """Render the form for a force's owner and audience, or save it on a post."""
    reader, force = access.reader_for(request), Reference.of("forces", key)
    document = reader.document(force)
    sharing.require_may_share(reader.viewer, force)
    form = SharingForm(sharing.audience_of(force), request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"form": form, "force": document, "reference": force}
        return render(request, "web/share.html", context, status=400 if form.is_bound else 200)
    owner, others = form.cleaned_data["owner"], form.cleaned_data["shared_with"]
    sharing.share(force, owner.pk, [user.pk for user in others], author=reader.viewer)
    messages.success(request, f"Saved who sees {document['name']}.")
    return redirect(url_of(force)) if reader.is_visible(force) else redirect("web:list", "forces")


def describe_audience(force: Reference, viewer: Viewer) -> str:
    """Return the sentence that says who sees an unpublished force."""
    audience = sharing.audience_of(force)
    if audience is None:
        return "This force has no owner, so every editor can see it."
    users = User.objects.filter(pk__in=[audience.owner, *audience.shared_with])
    names = [
        ("you" if user.pk == viewer.account else user.username) + " (its owner)" * (user.pk == audience.owner)
        for user in sorted(users, key=lambda user: (user.pk != audience.owner, user.username.lower()))
    ]
    return f"Only {', '.join(names)}{' and ' * bool(names)}administrators can see this force."
