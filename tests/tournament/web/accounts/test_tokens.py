from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from knox.models import AuthToken

from tests.builders import token_for


@pytest.fixture
def command(capsys):
    def run(*arguments):
        call_command("token", *arguments)
        return capsys.readouterr().out.strip()

    return run


def status(client, token):
    headers = {"Authorization": f"Bearer {token}"}
    return client.get("/api/v1/events/cup/history/", headers=headers).status_code


def test_nothing_in_the_database_works_as_the_token(client, organiser, command):
    token = command(organiser.username)
    [row] = AuthToken.objects.values()
    assert status(client, token) == 200
    assert token[16:] not in str(row)
    assert [status(client, row[column]) for column in ("digest", "token_key")] == [401, 401]


def test_a_revoked_token_stops_at_once_and_the_others_go_on(client, organiser, command):
    lost, kept = command(organiser.username), command(organiser.username)
    listed = [line.split()[0] for line in command(organiser.username, "--list").splitlines()]
    assert listed == [lost[:8], kept[:8]]
    command(organiser.username, "--revoke", listed[0])
    assert [status(client, each) for each in (lost, kept)] == [401, 200]


def test_revoking_all_of_one_users_tokens_leaves_anothers(client, organiser, referee, command):
    tokens = [token_for(organiser), token_for(organiser), token_for(referee)]
    command(organiser.username, "--revoke", "all")
    assert [status(client, each) for each in tokens] == [401, 401, 403]


@pytest.mark.parametrize("start", ["", "nonsense"])
def test_a_start_that_fits_no_token_revokes_none(client, organiser, command, start):
    token = token_for(organiser)
    with pytest.raises(CommandError, match="--list"):
        command(organiser.username, "--revoke", start)
    assert status(client, token) == 200


def test_the_token_of_a_closed_account_is_refused(client, organiser):
    token = token_for(organiser)
    organiser.is_active = False
    organiser.save()
    assert status(client, token) == 401


def test_a_token_that_was_given_an_expiry_stops_then(client, organiser):
    tokens = [AuthToken.objects.create(organiser, timedelta(hours=each))[1] for each in (1, -1)]
    assert [status(client, each) for each in tokens] == [200, 401]
