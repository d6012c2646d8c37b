import pytest
from support.bundle_referee import pairs
from support.desktop import BUTTON, IMAGE, LABEL, LIST_ITEM, TAB


@pytest.mark.slow
def test_from_an_edited_attribute_to_each_sides_weights(launch, cli):
    cli.run({"name": "small", "game": "naming", "replications": 1})
    window = launch(cli.project, leaks=True)
    window.click(BUTTON, "New Experiment")
    window.click(LIST_ITEM, "Bundles")
    window.fill("Replications", "5")

    window.click(BUTTON, "Edit Attributes")
    window.paste("Name of breed", "stock")
    window.paste("Name of breed: crossbred", "Jersey")
    window.click(BUTTON, "Remove delivery")
    window.click(BUTTON, "Add List")
    window.paste("Name of name 4", "age")
    window.click(BUTTON, "Apply")
    window.click(BUTTON, "Edit Mean weights")
    assert window.text("stock: Cost to seller") == "30"
    assert not window.find_all(BUTTON, "Add Row")
    window.fill("age: Worth to buyer", "1000")
    window.click(BUTTON, "Apply")

    window.click(BUTTON, "Run")
    window.find(LABEL, "Finished")
    window.click(BUTTON, "See Results")
    window.find(IMAGE, "~Offers against the Pareto frontier")
    window.click(TAB, "Transcripts")
    window.find(LABEL, "Seller’s weights")
    window.find(LABEL, "~stock: Jersey")
    window.choose("Seen by", "buyer")
    window.find(LABEL, "Buyer’s weights")
    assert not {"Seller’s weights", "Efficient bundle"} & set(window.names())
    assert not window.find_all(IMAGE, "~Pareto")
    window.quit()

    for run in cli.table("runs", "Bundles"):
        weights = pairs(run["buyer_weights"])
        assert list(weights) == ["age", "health guarantee", "stock", "weight"]
        assert float(weights["age"]) >= 500 and pairs(run["efficient_bundle"])["age"] == "value 2"
