import json

import pytest
from support.designs import model_bargaining
from support.desktop import BUTTON, LABEL, LIST_ITEM, TAB, TEXT, wait_for, xdotool

EDITOR, PREVIEW = "Template text", "What is sent"


def open_design(launch, cli):
    window = launch(cli.project, leaks=True)
    window.click(TAB, "Design")
    return window


def wait_for_preview(window, text):
    wait_for(lambda: text in window.text(PREVIEW), f"{text!r} in the preview")


@pytest.mark.slow
def test_a_set_is_written_checked_used_and_sent(launch, cli, server):
    design = model_bargaining(server, replications=1, rules={"buyer_reserve": 120})
    cli.run(design)
    window = open_design(launch, cli)
    window.click(BUTTON, "Duplicate and Edit")
    window.click(BUTTON, "Open the prompt set standard")
    wait_for_preview(window, server.requests[0].system)
    window.click(BUTTON, "New Set")

    def choose_the_buyers():
        """On a slow machine the first click after New Set can be lost."""
        window.click(LIST_ITEM, "Buyer’s system message")
        return window.text(EDITOR).startswith("You are the buyer")

    wait_for(choose_the_buyers, "the buyer’s template")
    window.fill(EDITOR, "Pay {true_value}")
    window.find(LABEL, "~“{true_value}” is not a placeholder of this template")
    window.press(*["BackSpace"] * len("{true_value}"))
    window.click(BUTTON, "Insert {own_reserve}")
    window.find(LABEL, "~this leaves out {knowledge}, {no_deal}, {rules}")
    wait_for_preview(window, "Pay 120\n")
    window.find(LABEL, "~Only a trial")
    window.click(BUTTON, "Use for Group")

    window.click(BUTTON, "Reset")
    window.find(LABEL, "~edits nothing that this group is sent")
    window.click(BUTTON, "Undo")
    assert window.text(EDITOR) == "Pay {own_reserve}"
    window.click(BUTTON, "Rename Set")
    window.fill("New name", "terse")
    window.press("Return")
    window.click(BUTTON, "Delete Set")
    wait_for_preview(window, "You are the buyer of a cow")
    window.click(BUTTON, "Undo")
    wait_for_preview(window, "Pay 120\n")
    window.click(BUTTON, "Close")

    server.requests.clear()
    window.click(BUTTON, "Run")
    window.find(LABEL, "1 of 1")
    window.quit()
    assert server.requests[1].system == "Pay 120"
    [(stored,)] = cli.sql("SELECT design FROM experiments WHERE name = 'cattle 2'")
    assert json.loads(stored)["prompts"] == {"terse": {"en": {"buyer.system": "Pay {own_reserve}"}}}


@pytest.mark.slow
def test_a_frozen_set_is_read_only_and_a_copy_becomes_a_level(launch, cli, server):
    sets = {"terse": {"zh": {"seller.user": "卖。"}}}
    vary = {"agents.seller.prompt": ["standard", "terse"]}
    design = model_bargaining(server, replications=1, prompts=sets, vary=vary)
    design["agents"]["seller"]["language"] = "zh"
    cli.run(design)
    cli.sql("UPDATE experiments SET prompts = replace(prompts, '一头牛', '一匹马')")
    window = open_design(launch, cli)
    assert window.is_enabled(TEXT, "Spending cap")
    window.click(BUTTON, "Open the prompt set terse")
    wait_for_preview(window, "User message\n卖。")
    assert "一匹马" in window.text(PREVIEW)
    window.click(TEXT, EDITOR)
    xdotool("type", "x")
    assert not window.is_enabled(BUTTON, "Delete Set")
    assert window.text(EDITOR) == "卖。"
    window.choose("Condition", "seller prompt: standard")
    wait_for_preview(window, "你是卖方。")

    window.click(BUTTON, "Duplicate Set")
    window.fill(EDITOR, "Sell.")
    window.click(BUTTON, "Close")
    window.click(BUTTON, "Vary seller: Prompt set")
    window.click(BUTTON, "Add Level")
    window.choose("Level 3", "terse 2")
    window.click(BUTTON, "Apply")
    window.click(BUTTON, "Run")
    window.find(LABEL, "3 of 3")
    window.quit()
    assert "Sell." in [request.user for request in server.requests]


@pytest.mark.slow
def test_prompts_and_a_cap_are_offered_only_with_a_model(launch, cli, server):
    cli.run(model_bargaining(server, replications=1, agents={"seller": {}, "buyer": {}}))
    window = open_design(launch, cli)
    window.click(BUTTON, "Duplicate and Edit")
    window.find(LABEL, "cattle 2")
    assert not window.find_all(LABEL, "Spending cap") + window.find_all(LABEL, "Prompts")
    window.choose("seller: Kind", "Language model")
    window.find(LABEL, "Spending cap")
    window.click(BUTTON, "Vary seller: Persona")
    window.fill("Level 2", "A rancher.")
    window.press("Return")
    xdotool("type", "In a hurry.")
    window.click(BUTTON, "Apply")
    window.find(LABEL, "2 conditions × 1 run")
    window.click(BUTTON, "Open the prompt set standard")
    wait_for_preview(window, "You are the seller. What is your move?")
    window.click(BUTTON, "Close")
    window.quit()
    [(draft,)] = cli.sql("SELECT draft FROM experiments WHERE name = 'cattle 2'")
    assert json.loads(draft)["vary"] == {"agents.seller.persona": ["", "A rancher.\nIn a hurry."]}
