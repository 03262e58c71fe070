"""Keeping Django's groups true to the roles."""

from django.apps import AppConfig
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

from accounts.roles import Role, rights_of


def create_groups(sender: AppConfig, apps: Apps | None = None, **_: object) -> None:
    """Give each role a group with just its rights. It runs after every migration."""
    if apps and not apps.is_installed(sender.label):
        return
    create_permissions(sender, verbosity=0)
    permissions = Permission.objects.filter(content_type__app_label=sender.label)
    for role in Role:
        group, _created = Group.objects.get_or_create(name=role.label)
        group.permissions.set(permissions.filter(codename__in=rights_of(role)))
