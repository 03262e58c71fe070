"""Django's admin, for what is rarely needed: renaming or deleting an account, and revoking anyone's token."""

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group, User
from django.http import HttpRequest

from accounts.models import Token

admin.site.site_header = admin.site.site_title = "Harpoon Annex"
admin.site.index_title = "Accounts and tokens. Roles are set on the site's Accounts page."
admin.site.unregister([Group, User])


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    fieldsets = [(None, {"fields": ["username", "password", "first_name", "last_name", "email"]})]
    list_display = ["username", "is_active", "last_login"]
    list_filter = ["is_active", "groups"]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Allow deleting any account but one's own, so that an administrator always remains."""
        return obj != request.user and super().has_delete_permission(request, obj)


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["prefix", "user", "purpose", "created"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Token | None = None) -> bool:
        return False
