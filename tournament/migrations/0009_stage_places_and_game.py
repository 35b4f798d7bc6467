from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

PLACES = {
    "heats": {"position": 0, "prefix": "H", "onward": "by_table"},
    "semis": {"position": 1, "prefix": "S", "onward": "by_table"},
    "final": {"position": 2, "prefix": "F", "onward": "none"},
}


def place_stages(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    stages = apps.get_model("tournament", "Stage").objects.using(schema_editor.connection.alias)
    for kind, place in PLACES.items():
        stages.filter(kind=kind).update(key=kind, **place)


class Migration(migrations.Migration):
    dependencies = [("tournament", "0008_player_tags")]

    operations = [
        migrations.AddField(
            model_name="event",
            name="game_name",
            field=models.CharField(
                choices=[("big-two", "big-two")], default="big-two", editable=False, max_length=20
            ),
        ),
        migrations.AlterModelOptions(
            name="stage",
            options={
                "ordering": ["event_id", "position"],
                "verbose_name": "stage",
                "verbose_name_plural": "stages",
            },
        ),
        migrations.AlterModelOptions(
            name="table",
            options={
                "ordering": ["stage__event_id", "stage__position", "number"],
                "verbose_name": "table",
                "verbose_name_plural": "tables",
            },
        ),
        migrations.RemoveConstraint(model_name="stage", name="one_stage_of_a_kind"),
        migrations.RemoveConstraint(model_name="stage", name="stage_tables"),
        migrations.AddField(
            model_name="stage",
            name="position",
            field=models.PositiveSmallIntegerField(
                default=0, editable=False, verbose_name="position"
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="stage",
            name="key",
            field=models.SlugField(db_index=False, default="", editable=False),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="stage",
            name="prefix",
            field=models.CharField(default="", editable=False, max_length=10),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="stage",
            name="onward",
            field=models.CharField(
                choices=[("by_table", "By Table"), ("none", "None")],
                default="",
                editable=False,
                max_length=10,
            ),
            preserve_default=False,
        ),
        migrations.RunPython(place_stages, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(
                fields=("event", "position"), name="one_stage_in_a_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(fields=("event", "key"), name="one_stage_of_a_key"),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(
                fields=("event", "prefix"), name="one_stage_of_a_prefix"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ["heats", "semis", "final"])), name="stage_kind"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("onward", "by_table"), ("table_count__lte", 256)),
                    models.Q(("onward", "none"), ("table_count", 1)),
                    _connector="OR",
                ),
                name="stage_tables",
            ),
        ),
    ]
