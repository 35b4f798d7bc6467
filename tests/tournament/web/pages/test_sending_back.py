"""A stale form comes back with its sender's changes, and the present value of everything else."""

from tests.builders import ADMIN, fresh
from tests.page_text import submit
from tournament.changes.events import change_privacy, change_rules


def test_an_old_tab_of_privacy_sent_again_keeps_the_names_as_they_are(event, organiser, client):
    change_privacy(event=event, name_display="hidden", by=ADMIN)
    client.force_login(organiser)
    old_tab = client.get("/e/cup/control/settings/privacy/")
    change_privacy(event=event, name_display="short", by=ADMIN)
    submit(submit(old_tab, final_held_back="on"))
    assert (fresh(event).name_display, fresh(event).final_held_back) == ("short", True)


def test_an_old_tab_of_rules_sent_again_keeps_the_rule_that_was_changed(event, organiser, client):
    client.force_login(organiser)
    old_tab = client.get("/e/cup/control/settings/rules/")
    change_rules(event=event, rules={"double_from": 11}, by=ADMIN)
    submit(submit(old_tab, rewards="9, 3, 2, 1"))
    assert (fresh(event).double_from, fresh(event).rewards) == (11, [9, 3, 2, 1])
