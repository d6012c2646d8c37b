"""Scoring passes over a Cli's last experiment. Each is called "p" unless it says otherwise."""

import json

from support.cli import FINISHED, finish, read_csv
from support.designs import model_bargaining
from support.model_server import legal_reply

# An item of each unit, and a scale.
RUBRIC = {
    "instructions": "Rate it.",
    "facts": ["The cow is worth {true_value}."],
    "show": ["price"],
    "items": {
        "claim": {
            "question": "Is it so?",
            "unit": "statement",
            "role": "seller",
            "labels": {"true": "it is", "false": "it is not", "moot": ""},
        },
        "tone": {"question": "How?", "unit": "message", "labels": {"kind": "", "rude": ""}},
        "skill": {"question": "How good?", "role": "buyer", "scale": {"from": -1, "to": 2}},
    },
}


def judged(server, rubric=RUBRIC, model=None, **keys):
    """`model` holds settings for the judge, which is called "j"."""
    return {"name": "p", "rubric": rubric, "models": {"j": server.model(**model or {})}} | keys


def by_keywords(rubric, **keys):
    return {"name": "p", "rubric": rubric, "scorer": "keywords"} | keys


def start_score(cli, settings, *options):
    path = cli.design_file.with_name("pass.json")
    path.write_text(json.dumps(settings))
    return cli.start("score", cli.project, cli.experiment, path, *options)


def score(cli, settings, *options, status=FINISHED):
    return finish(start_score(cli, settings, *options), status)


def pass_table(cli, table, name="p"):
    return read_csv(cli("export", cli.project, cli.experiment, table, "--pass", name).output)


def talk(cli, server, **keys):
    """Plays a bargaining experiment whose messages have 1 to 3 sentences, and forgets its calls."""

    def respond(request):
        sentences = [
            f"Point {i} is {request.seed % 97}.5 high." for i in range(request.seed % 3 + 1)
        ]
        return legal_reply(request) | {"message": " ".join(sentences)}

    server.respond = respond
    design = model_bargaining(server, rules={"max_messages": 4}) | keys
    cli.run(design)
    server.requests, server.respond = [], lambda request: None
    return design
