from django.contrib import admin
from django.http import HttpRequest

from api.models import Token


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """A token can be made and revoked, but never changed or read again."""

    list_display = ["prefix", "user", "created"]

    def has_change_permission(self, request: HttpRequest, obj: Token | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Token, form: object, change: bool) -> None:
        """Generate the token's secret, save its hash, and show the secret once."""
        secret = obj.generate()
        obj.save()
        self.message_user(request, f"Copy the token now, since it is not shown again: {secret}")
