"""What a judge is shown of moves that are no messages."""

import json
import re

import pytest
from support.programs import ROOT
from support.scoring import judged, score

pytestmark = pytest.mark.slow
TONE = {"question": "How?", "unit": "message", "labels": {"kind": "", "rude": ""}}


@pytest.mark.parametrize(("preset", "aside"), [("tools", "私下购买"), ("reputation-grim", "裁判")])
def test_an_aside_is_worded_but_not_rated(cli, server, preset, aside):
    design = json.loads((ROOT / "data" / "presets" / f"{preset}.json").read_text())
    design["rules"] = design.get("rules", {}) | ({"rounds": 2} if aside == "裁判" else {})
    cli.run(design | {"replications": 1})
    score(cli, judged(server, {"language": "zh", "items": {"tone": TONE}}))
    assert any(aside in request.user for request in server.requests)
    for request in server.requests:
        moves = re.findall(r"^\[(M\d+)\] (.*)", request.user, re.MULTILINE)
        assert list(request.fields) == [f"tone-{tag}" for tag, move in moves if aside not in move]
