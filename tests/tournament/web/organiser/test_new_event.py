from tests.page_text import submit
from tournament.models import Event
from tournament.rules import EventRules


def test_the_open_questions_come_answered_as_the_rule_sheet_is_usually_read(admin_client):
    submit(admin_client.get("/events/new/"), name="Cup", reading="5-of-7")
    event = Event.objects.get()
    assert (event.rules, event.name_display) == (EventRules(), "full")


def test_other_answers_become_the_rules_and_the_privacy_of_the_event(admin_client):
    rules = {"flush_order": "suit_first", "double_from": 11, "block_liability": "always"}
    page = admin_client.get("/events/new/")
    submit(page, name="Cup", reading="5-of-7", name_display="hidden", **rules)
    event = Event.objects.get()
    assert (event.rules, event.name_display) == (EventRules(**rules), "hidden")
