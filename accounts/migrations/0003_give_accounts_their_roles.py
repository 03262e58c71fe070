from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def assign_roles(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Make each account an editor, or an administrator if it could manage the others in Django's admin."""
    Group, User = apps.get_model("auth", "Group"), apps.get_model("auth", "User")
    names = ["Reader", "Member", "Editor", "Administrator"]
    groups = {name: Group.objects.get_or_create(name=name)[0] for name in names}
    changes_users = Q(user_permissions__codename="change_user") | Q(
        groups__permissions__codename="change_user"
    )
    administrators = set(User.objects.filter(Q(is_superuser=True) | Q(changes_users, is_staff=True)))
    for user in User.objects.all():
        user.is_staff = user.is_superuser = user in administrators
        user.save()
        user.groups.remove(*groups.values())
        user.groups.add(groups["Administrator" if user in administrators else "Editor"])
    # PostgreSQL alters no table that has deferred checks outstanding, as later migrations may need to.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_roles_and_invitations")]

    operations = [migrations.RunPython(assign_roles, migrations.RunPython.noop)]
