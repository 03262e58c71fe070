"""Operations of our own. Django takes no module whose name starts with an underscore for a migration."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import ProjectState


class AlterLimits(migrations.AlterField):
    """`AlterField`, for a field whose limits or choices change. On PostgreSQL, Django keeps the old CHECK."""

    def database_forwards(
        self, app_label: str, schema_editor: BaseDatabaseSchemaEditor, from_state: ProjectState, to_state: ProjectState
    ) -> None:
        super().database_forwards(app_label, schema_editor, from_state, to_state)
        if schema_editor.connection.vendor == "postgresql":
            options = to_state.apps.get_model(app_label, self.model_name)._meta
            field, quote = options.get_field(self.name), schema_editor.quote_name
            name = quote(f"{options.db_table}_{field.column}_check")
            schema_editor.execute(
                f"ALTER TABLE {quote(options.db_table)} DROP CONSTRAINT {name},"
                f" ADD CONSTRAINT {name} CHECK ({field.db_check(schema_editor.connection)})",
                params=None,
            )
