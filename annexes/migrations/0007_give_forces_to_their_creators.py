from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def assign_owners(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Link each change to the account of its author's name, and give each force and source to its creator."""
    Change, Ownership, Revision = (
        apps.get_model("annexes", name) for name in ("Change", "Ownership", "Revision")
    )
    for account, name in apps.get_model(settings.AUTH_USER_MODEL).objects.values_list("pk", "username"):
        Change.objects.filter(author=name).update(account=account)
    creations = Revision.objects.filter(collection__in=["forces", "sources"], action="created").order_by(
        "change"
    )
    owners = {}
    for collection, key, account, message in creations.values_list(
        "collection", "key", "change__account", "change__message"
    ):
        # Whoever undid a deletion did not create the record. Whoever used a deleted one's name again did.
        if f"{collection}/{key}" not in owners or (account and not message.startswith("Revert change ")):
            owners[f"{collection}/{key}"] = account
    Ownership.objects.bulk_create(
        Ownership(reference=reference, owner_id=account) for reference, account in owners.items() if account
    )
    # PostgreSQL alters no table that has deferred checks outstanding, as later migrations may need to.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("annexes", "0006_owners_and_credit")]

    operations = [migrations.RunPython(assign_owners, migrations.RunPython.noop)]
