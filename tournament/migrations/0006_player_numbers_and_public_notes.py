from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def number_players(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """In the order that they joined the roster, which is how hidden names were counted before."""
    for event in apps.get_model("tournament", "Event").objects.all():
        players = list(event.players.order_by("pk"))
        for number, player in enumerate(players, 1):
            player.number = number
        event.players.bulk_update(players, ["number"], batch_size=500)
        event.last_player_number = len(players)
        event.save(update_fields=["last_player_number"])


class Migration(migrations.Migration):
    dependencies = [("tournament", "0005_backup_jobs")]

    operations = [
        migrations.AlterField(
            model_name="event",
            name="name_display",
            field=models.CharField(
                choices=[
                    ("full", "In full"),
                    ("short", "Shortened, such as 陳○晴 or Jason H."),
                    ("hidden", "Hidden, such as Player 7"),
                ],
                default="full",
                max_length=10,
                verbose_name="names on public pages",
            ),
        ),
        migrations.AddField(
            model_name="publication",
            name="note_is_public",
            field=models.BooleanField(
                default=False, verbose_name="the note was written for the public"
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="last_player_number",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="number",
            field=models.PositiveIntegerField(default=0, editable=False, verbose_name="number"),
            preserve_default=False,
        ),
        migrations.RunPython(number_players, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("event", "number"), name="one_player_of_a_number"
            ),
        ),
    ]
