import pytest
from support.designs import one_offer
from support.desktop import BUTTON, LABEL, TAB, wait_for

pytestmark = pytest.mark.slow


def test_a_purchase_has_its_own_calls_and_is_hidden_from_the_other_side(launch, cli, server):
    replies = [{"action": "report"}, "Moo", {"action": "offer", "price": 4321}]
    server.respond = lambda request: replies[request.number]
    design = one_offer(server)
    design["rules"]["report_price"] = 2
    cli.run(design)

    window = launch(cli.project, leaks=True)
    window.click(TAB, "Transcripts")
    purchase = window.bring_into_view(LABEL, "Step 1: seller, in private")
    offer = window.bring_into_view(LABEL, "Step 1: seller")
    assert purchase.y < offer.y < window.bring_into_view(LABEL, "~Discarded reply").y
    assert len(window.find_all(BUTTON, "Prompt and Reply")) == 2

    window.choose("Seen by", "buyer")
    wait_for(lambda: not window.find_all(LABEL, "~in private"), "the buyer's view")
    window.find(LABEL, "Offers 4321")
