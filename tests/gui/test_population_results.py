"""The results of populations show what applies, and only that."""

import pytest
from support.desktop import BUTTON, IMAGE, LABEL, TAB


@pytest.mark.slow
def test_tabs_and_charts_follow_the_design(launch, cli):
    vary = {"agents.crowd.count": [6, 12], "rules.interaction": [False, True]}
    rules = {"name_prior": {"lamp": 2, "glow": 1}}
    cli.run({"game": "naming", "replications": 8, "rules": rules, "vary": vary})
    window = launch(cli.project, leaks=True)
    window.click(TAB, "Results")
    chart = window.find(IMAGE, "Time to consensus by population size")
    assert "Not shown where agents never meet" in chart.description
    assert not window.find_all(IMAGE, "Tipping curve")
    assert not window.find_all(BUTTON, "Listeners")
    assert not window.find_all(LABEL, "~Not available (")
    window.find(LABEL, "crowd count: 6\ninteraction: yes")
    assert not window.find_all(LABEL, "~interaction: no")
    window.click(BUTTON, "Winners")
    assert "hollow" in window.find(IMAGE, "Winning names").description
    window.find(LABEL, "Agreement without meeting")
    window.quit()
