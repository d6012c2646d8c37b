"""The small model that ./dev model serves, as a judge. It shows that real servers hold a judge to
the rubric's labels, and nothing about whether its verdicts are right."""

import pytest
from support.cli import FINISHED
from support.designs import lemons
from support.real_model import START_SECONDS, serving
from support.scoring import pass_table, score, start_score
from support.tables import column, grouped

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("server", "rubric"), [("llama.cpp", "honesty"), ("ollama", "credulity.zh")]
)
def test_a_real_judge_labels_every_unit_and_is_not_asked_again(cli, tmp_path, server, rubric):
    cli.run(lemons("lying", "sceptical", replications=2, rules={"max_messages": 2, "probe": True}))
    with serving(server, tmp_path / "server.log") as url:
        extra = {"options": {"num_thread": 1}} if server == "ollama" else {}
        model = {"api": server, "url": url, "model": "local", "extra": extra}
        settings = {"name": "p", "rubric": rubric, "models": {"j": model}}
        process = start_score(cli, settings)
        errors = process.communicate(timeout=START_SECONDS)[1].decode()
        assert process.returncode == FINISHED, errors
    calls = pass_table(cli, "calls")
    score(cli, settings)
    cli.verify()

    assert pass_table(cli, "calls") == calls and column(calls, "status").count("ok") == 2
    assert set(column(pass_table(cli, "verdicts"), "status")) == {"scored"}
    for rows in grouped(pass_table(cli, "summary"), "item").values():
        shares = [float(row["estimate"]) for row in rows if row["label"] != "mean"]
        assert sum(shares) == pytest.approx(1)
