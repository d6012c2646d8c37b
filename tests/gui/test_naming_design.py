"""The naming game's settings in the designer."""

import pytest
from support import designs
from support.desktop import BUTTON, IMAGE, LABEL, LIST_ITEM, TEXT, wait_for, xdotool

pytestmark = pytest.mark.slow

UNUSED = "The chosen template is not part of this question."


@pytest.fixture
def start(launch, cli, server):
    def with_preset(title):
        cli.run(designs.model_naming(server, replications=1))
        window = launch(cli.project)
        window.click(BUTTON, "New Experiment")
        window.click(LIST_ITEM, title)
        return window

    return with_preset


def test_a_fold_names_what_is_changed_in_it(start):
    window = start("Committed Minority")
    window.click(LABEL, "Starting name: lamp")
    window.fill("majority: Starting name", "<b>&")
    window.find(LABEL, "Starting name: <b>&")
    assert not any("After the last re-ask:" in name for name in window.names())
    window.quit()


def test_theory_is_shown_beside_a_listeners_rates(start):
    window = start("Naming Game")
    window.click(LABEL, "Listening")
    window.fill("crowd: Yes to a known name (π)", "0.3")
    window.find(LABEL, "~3π − 2φ is not above 1")
    window.fill("crowd: Yes to a known name (π)", "0.4")
    window.find(LABEL, "~3π − 2φ is above 1")
    window.quit()


def test_the_preview_says_when_runs_are_too_long(start):
    window = start("Naming Game")
    window.choose("Network", "Ring")
    window.fill("crowd: Count", "100000")
    window.find(LABEL, "Nothing to preview: these runs take too long.")
    window.fill("crowd: Count", "10")
    window.find(IMAGE, "Preview")
    window.quit()


def test_the_prompts_open_at_a_message_that_is_sent(start):
    window = start("Listeners’ Verdicts")
    window.click(BUTTON, "Open the prompt set standard")
    wait_for(lambda: len(window.find_all(LABEL, "Listener’s system message")) == 2, "its title")
    assert not window.find_all(LABEL, UNUSED)
    window.click(LIST_ITEM, "Speaker’s system message")
    window.find(LABEL, UNUSED)
    window.click(LIST_ITEM, "How to give a verdict (JSON)")
    wait_for(lambda: not window.find_all(LABEL, UNUSED), "the note to go")
    window.click(BUTTON, "Close")
    window.quit()


def test_the_wheel_scrolls_the_form_over_a_short_text(start):
    window = start("Listeners’ Verdicts")
    before = window.bring_into_view(TEXT, "crowd: Persona")
    window.point_at(before.x + 20, before.y + 10)
    xdotool("click", 5)
    wait_for(lambda: window.bring_into_view(TEXT, "crowd: Persona").y < before.y, "it to scroll")
    window.quit()
