import json
import random

import pytest
from support.designs import model_bargaining
from support.desktop import BUTTON, LABEL, LIST_ITEM, SEARCH, wait_for
from support.model_server import as_json, fault

KEY = "made-up-key-0123456789"


def open_models(launch, cli, **options):
    cli.run({"name": "first", "game": "bargaining", "replications": 1})
    window = launch(cli.project, **options)
    window.click(BUTTON, "New Experiment")
    window.click(LIST_ITEM, "Cattle Trade with Models")
    window.click(BUTTON, "Models")
    return window


def add(window, provider):
    window.menu(provider, "Add Model")
    window.point_at(20, 20)
    window.settle()


def holds(folder, text):
    return any(text.encode() in path.read_bytes() for path in folder.rglob("*") if path.is_file())


def saved_models(cli):
    ((text,),) = cli.sql("SELECT value FROM preferences WHERE key = 'models'")
    return {entry["name"]: entry["settings"] for entry in json.loads(text)["entries"]}


def test_a_typed_key_reaches_the_server_and_no_file(launch, cli, server, tmp_path):
    window = open_models(launch, cli, leaks=True)
    window.paste("local: Address", server.url)
    window.type_secret("local: Key", KEY)
    window.press("Return")
    window.find(LABEL, "~There is no keyring. Kept until Chaffer closes")
    assert server.requests == [] and server.listings == []

    server.respond = lambda request: fault(401, f"Wrong: {request.headers['Authorization']}")
    window.click(BUTTON, "local: Test")
    window.find(LABEL, "~HTTP 401: Wrong: Bearer [key]")
    assert KEY not in "".join(window.names())

    answer = server.respond
    server.respond = lambda request: answer(request) if request.number == 9 else None
    window.click(LABEL, "Cattle Trade with Models")
    window.click(BUTTON, "Run")
    window.find(LABEL, "~Wrong: Bearer [key]")
    assert {request.headers["Authorization"] for request in server.requests} == {f"Bearer {KEY}"}
    assert not holds(tmp_path, KEY)
    window.quit()
    assert holds(cli.folder, "Bearer [key]") and not holds(tmp_path, KEY)


def test_the_keyring_keeps_a_key_until_it_is_forgotten(launch, cli, server, keyring):
    cli.run(model_bargaining(server))
    window = launch(cli.project)
    window.click(BUTTON, "Models")
    window.type_secret("m: Key", KEY)
    window.click(BUTTON, "m: Test")
    window.find(LABEL, "~followed the format")
    window.find(LABEL, "~From the keyring")
    window.quit()

    window = launch(cli.project)
    window.click(BUTTON, "Models")
    window.click(BUTTON, "m: Test")
    window.find(LABEL, "~followed the format")
    window.click(BUTTON, "Forget the key of m")
    window.find(LABEL, "No key is sent")
    count = len(server.requests)
    window.click(BUTTON, "m: Test")
    server.wait_until(lambda: len(server.requests) > count)
    sent = [request.headers["Authorization"] for request in server.requests[-3:]]
    assert sent == [f"Bearer {KEY}", f"Bearer {KEY}", None]


@pytest.mark.slow
def test_plain_http_is_allowed_in_a_dialog_and_withdrawn(launch, cli, server):
    """The test's server is the proxy, so nothing leaves this machine."""
    proxy = {"http_proxy": server.url.removesuffix("/v1"), "no_proxy": "", "NO_PROXY": ""}
    window = open_models(launch, cli, leaks=True, **proxy)
    window.paste("local: Address", "http://lab.invalid/v1")
    window.type_secret("local: Key", KEY)
    window.press("Return")
    window.find(BUTTON, "Allow…")
    window.click(BUTTON, "local: Test")
    window.find(LABEL, "~would cross the network unencrypted")
    assert server.requests == []

    window.click(BUTTON, "Allow…")
    window.click(BUTTON, "Allow")
    window.find(BUTTON, "Withdraw")
    window.click(BUTTON, "local: Test")
    window.find(LABEL, "~followed the format")
    assert server.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    window.click(BUTTON, "Withdraw")
    window.find(BUTTON, "Allow…")
    window.quit()


@pytest.mark.slow
def test_a_key_in_the_wrong_field_is_not_saved(launch, cli, server):
    window = open_models(launch, cli, leaks=True)
    window.click(LIST_ITEM, "More")
    for field, sound, slips in (
        ("Address", server.url, [KEY, f"{server.url}?key={KEY}", f"http://me:{KEY}@127.0.0.1"]),
        ("Extra request fields", "{}", [KEY, f"{{}}{KEY}", json.dumps({"api_key": KEY})]),
    ):
        for slip in slips:
            window.paste(f"local: {field}", slip)
            window.find(LABEL, "~may hold a key, so it is not saved")
            window.paste(f"local: {field}", sound)
            assert not holds(cli.folder, KEY)
    window.quit()
    assert saved_models(cli)["local"]["url"] == server.url and not holds(cli.folder, KEY)


@pytest.mark.slow
def test_presets_and_what_follows_the_provider(launch, cli):
    """No button that makes a call is pressed."""
    window = open_models(launch, cli, leaks=True)
    window.paste("local: Address", "https://lab.invalid/v1")
    assert window.text("local: Input price") == ""
    window.paste("local: Address", "http://127.0.0.1:8080/v1")
    assert window.text("local: Input price") == "0"
    window.choose("local: Provider", "Anthropic")
    window.find(LABEL, "~Temperatures go up to 1")
    window.find(LABEL, "~ANTHROPIC_API_KEY is not set")
    assert window.text("local: Address") == "https://api.anthropic.com/v1"

    add(window, "Azure OpenAI")
    window.find(LABEL, "~Must be an address")
    assert not window.is_enabled(BUTTON, "azure: Test")
    add(window, "Ollama")
    window.find(BUTTON, "ollama: Test")
    window.click(BUTTON, "Remove azure")
    window.quit()
    models = saved_models(cli)
    assert list(models) == ["local", "ollama"]
    assert models["local"]["model"].startswith("claude")
    assert [each["usd_per_million_output"] for each in models.values()] == [None, 0]


@pytest.mark.slow
def test_pick_a_model_and_check_its_temperature(launch, cli, server):
    pricing = {"prompt": "0.000002", "completion": "0.00001"}
    listed = [{"id": f"<b>model-{number}", "pricing": pricing} for number in range(200)]
    server.respond_to_listing = lambda path: as_json({"data": listed})
    server.respond = lambda request: random.Random(request.number).choice(
        "abcdef" if request.temperature > 1 else "a"
    )
    window = open_models(launch, cli, leaks=True)
    window.paste("local: Address", server.url)
    window.choose("local: Provider", "OpenRouter")
    assert window.text("local: Address") == server.url
    window.click(BUTTON, "~Choose from the server’s models")
    window.find(LABEL, "~The first 50 of 200")
    window.fill("Search models", "L-142", SEARCH)
    window.click(LIST_ITEM, "<b>model-142")
    assert window.text("local: Output price") == "10"

    def start_check():
        window.click(BUTTON, "local: Check Temperature…")
        window.find(LABEL, "~It makes 81 calls, which cost at most $0.")
        window.paste("High temperature", "1.5")
        window.click(BUTTON, "Check")

    server.hold(lambda request: request.number >= 3)
    start_check()
    window.find(LABEL, "3 of 81 answered")
    server.wait_until(lambda: len(server.held) == 4)
    window.click(BUTTON, "local: Cancel")
    wait_for(lambda: window.is_enabled(BUTTON, "local: Test"), "the check to stop")

    start_check()
    window.click(LABEL, "Cattle Trade with Models")
    server.release()
    window.click(BUTTON, "Models")
    window.find(LABEL, "The model responds to temperature")
    window.find(LABEL, "~1 different in 40 answers")
    assert len(server.requests) == 7 + 81
    assert {(each.body["model"], each.temperature) for each in server.requests} == {
        ("<b>model-142", 0),
        ("<b>model-142", 1.5),
    }
    window.paste("local: Model", "another")
    assert not window.find_all(LABEL, "The model responds to temperature")
    window.quit()
