import yaml
from django.core.management import call_command


def test_an_unknown_key_is_refused_at_any_depth(api, admin_user):
    event = {"slug": "api", "name": "API", "rules": {"double_form": 11}}
    response = api(admin_user).post("/api/v1/events/", event)
    assert response.status_code == 400
    assert response.json()["detail"] == "rules.double_form: Unknown key."


def test_the_schema_is_valid_and_public(client, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
    schema = yaml.safe_load(client.get("/api/v1/schema/").content)
    assert "put" in schema["paths"]["/api/v1/events/{slug}/tables/{table}/hands/{number}/"]
