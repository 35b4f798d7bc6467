from django.urls import reverse

from tournament.web.api.examples import REQUEST_EXAMPLES


def test_every_example_in_the_reference_is_accepted(api, heats, organiser):
    client = api(organiser)
    paths = client.get(reverse("api:schema"), {"format": "json"}).json()["paths"]
    operations = {
        operation["operationId"]: (method, path, operation)
        for path, methods in paths.items()
        for method, operation in methods.items()
    }
    for name in REQUEST_EXAMPLES:
        method, path, operation = operations[name]
        for example in operation["requestBody"]["content"]["application/json"]["examples"].values():
            url = path.format(slug="cup", table="H1", number=1)
            reply = getattr(client, method)(url, example["value"])
            assert reply.status_code in (200, 201), (name, reply.text)
            assert '"invalid"' not in reply.text
