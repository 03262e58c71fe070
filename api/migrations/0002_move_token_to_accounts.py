from django.db import migrations


class Migration(migrations.Migration):
    """The table stays as it is, and `accounts` takes over its model."""

    dependencies = [("api", "0001_initial")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Token")])]
