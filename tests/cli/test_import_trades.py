"""Outcomes of bargaining and used-car games, from made-up files and a published one."""

import csv
import io
import random
import statistics

import pytest
from pytest import approx
from support.cli import BAD_INPUT, FAILED, FINISHED
from support.programs import PUBLISHED
from support.tables import cells, column, number

HEADER = ["arm", "seller_reserve", "buyer_reserve", "price"]


def make_games(count):
    """Some have nothing to gain, some no deal, and some a price past a reserve."""
    draw = random.Random(4)
    games = []
    for _ in range(count):
        seller, buyer = draw.randrange(900, 1500) + 0.25, draw.randrange(1200, 2000) + 0.5
        price = draw.randrange(1100, 1700) + 0.75 if draw.random() < 0.7 else None
        games.append([draw.choice(["chat", "no chat"]), seller, buyer, price])
    return games


GAMES = make_games(40)


def as_text(rows, header=HEADER, **options):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **options).writerows([header, *rows])
    return text.getvalue()


def take(cli, text, *options, name="lab", game="bargaining", status=FINISHED):
    path = cli.design_file.with_name("games.csv")
    path.write_text(text)
    cli.experiment = name
    return cli("import", cli.project, name, path, "--game", game, *options, status=status).errors


def estimates(cli, condition):
    return {row["metric"]: row for row in cli.table("summary") if row["condition"] == condition}


def test_estimates_are_those_of_the_rows_and_the_rest_is_missing(cli):
    take(cli, as_text(GAMES), "--factor", "arm")
    games = [game[1:] for game in GAMES if game[0] == "chat"]
    deals = [game for game in games if game[2] is not None]
    mean = statistics.fmean
    assert {
        key: float(row["estimate"]) for key, row in estimates(cli, "arm=chat").items()
    } == approx(
        {
            "deal_rate": len(deals) / len(games),
            "price": mean(p for _, _, p in deals),
            "seller_share": mean((p - s) / (b - s) for s, b, p in deals if b > s),
            "efficiency": sum(b - s for s, b, _ in deals) / sum(max(b - s, 0) for s, b, _ in games),
            "seller_payoff": sum(p - s for s, _, p in deals) / len(games),
            "buyer_payoff": sum(b - p for _, b, p in deals) / len(games),
            "loss_making_rate": mean(not s <= p <= b for s, b, p in deals),
            "nash_distance": mean(abs(p - (s + b) / 2) for s, b, p in deals if b > s),
        }
    )
    runs = [run for run in cli.table("runs") if run["arm"] == "chat"]
    assert [(run["end"], number(run["price"])) for run in runs] == [
        ("no-deal" if price is None else "deal", price) for _, _, price in games
    ]
    untold = "messages true_value skipped seller_agent seller_style buyer_opening_demand"
    assert set(cells(runs, *untold.split())) == {("",) * 6}

    cli("figure", cli.project, "lab", "surplus", "-o", "chart.svg")
    reasons = {"ends": "without a deal", "messages": "messages", "offers": "no offers"}
    for chart, reason in (reasons | {"price-vs-value": "true values"}).items():
        refusal = cli("figure", cli.project, "lab", chart, "-o", "no.svg", status=BAD_INPUT)
        assert reason in refusal.errors
    assert "no offers" in cli("export", cli.project, "lab", "moves", status=BAD_INPUT).errors

    cli.verify()
    cli.sql("UPDATE runs_bargaining SET price = price + 1")
    assert "does not follow" in cli.verify(status=FAILED).errors


@pytest.mark.parametrize("game", ["bargaining", "lemons"])
@pytest.mark.slow
def test_exported_runs_come_back_with_their_estimates(cli, game):
    vary = {"rules.max_messages": [2, 7]}
    cli.run({"name": "played", "game": game, "replications": 40, "vary": vary})
    played, runs = cli.table("summary"), cli.export("runs").decode()
    take(cli, runs, "--factor", "rules.max_messages", game=game)
    key = "metric", "n", "estimate"
    imported = cells(cli.table("summary"), *key)
    assert set(imported) < set(cells(played, *key))
    metrics = {metric for metric, *_ in imported}
    assert "messages_to_deal" in metrics and not metrics & {"lie_rate", "seller_concession"}
    assert ({"price_by_type.lemon", "buyer_loss"} <= metrics) == (game == "lemons")
    cli.verify()


def test_a_condition_has_only_the_types_that_it_shows(cli):
    rows = [["a", 5, 9, 7, "good"], ["a", 1, 2, None, "bad"], ["b", 1, 2, 3, "bad"]]
    take(cli, as_text(rows, [*HEADER, "Car Type"]), "--factor", "arm", game="lemons")
    by_type = [row for row in cli.table("summary") if row["metric"].startswith("deal_rate_by")]
    assert cells(by_type, "arm", "metric", "estimate") == [
        ("a", "deal_rate_by_type.good", "1"),
        ("a", "deal_rate_by_type.bad", "0"),
        ("b", "deal_rate_by_type.good", ""),
        ("b", "deal_rate_by_type.bad", "1"),
    ]
    take(cli, as_text([row[:4] for row in rows]), game="lemons", name="untyped")
    summary = estimates(cli, "all")
    assert summary["overpaid_rate"]["estimate"] == "0.5" and "by_type" not in " ".join(summary)


def written(amount, blank, rows=GAMES):
    return [[arm, *(blank if x is None else amount(x) for x in sums)] for arm, *sums in rows]


def german(amount):
    return f"{amount:,.2f}".translate(str.maketrans(",.", ".,")) + "\u00a0€"


def test_files_as_people_save_them_give_the_same_runs(cli):
    take(cli, as_text(GAMES), "--factor", "arm")
    expected = cli.export("runs")
    zeros = [[*game[:3], game[3] or 0, int(game[3] is not None)] for game in GAMES]
    shouted = [heading.upper().replace("_", " ") for heading in HEADER]
    variants = [
        "\ufeff" + as_text(written("${:,.2f}".format, "NA"), shouted).replace("\n", "\r\n"),
        "Pilot, May;;;\n\n" + as_text(written(german, " "), delimiter=";").replace("\n", "\n;;;\n"),
        as_text(zeros, [*HEADER, "Deal"], delimiter="\t"),
    ]
    for place, variant in enumerate(variants):
        take(cli, variant, "--factor", "arm", name=f"variant {place}")
        assert cli.export("runs") == expected, place


def otree_rows():
    """Group numbers start again in each round and session, and partners are not adjacent."""
    header = "participant.visited player.role player.value group.id_in_subsession group.price "
    header += "group.seller_reserve group.buyer_reserve subsession.round_number session.code arm"
    rows = [
        [1, role, game[side], at % 4 + 1, game[3], *game[1:3], at // 4 % 5, f"s{at // 20}", game[0]]
        for side, role in ((1, "Seller"), (2, "Buyer"))
        for at, game in enumerate(GAMES)
    ]
    return rows, header.split()


def test_a_row_for_each_player_counts_a_game_once(cli):
    take(cli, as_text(GAMES), "--factor", "arm")
    expected = cli.export("runs")
    rows, header = otree_rows()
    common = ["--factor", "arm", "--column", "price=group.price"]
    by_group = [f"--column={side}_reserve=group.{side}_reserve" for side in ("seller", "buyer")]
    by_role = [f"--column={side}_reserve=player.value" for side in ("seller", "buyer")]
    assert "players’ rows: 40" in take(cli, as_text(rows, header), *common, *by_group, name="group")
    assert cli.export("runs") == expected
    take(cli, as_text(rows, header), *common, *by_role, "--column=role=player.role", name="role")
    assert cli.export("runs") == expected
    labelled = [[*game, at] for at, game in enumerate(GAMES) for _ in range(2)]
    take(cli, as_text(labelled, [*HEADER, "pair"]), "--factor=arm", "--column=run=pair", name="id")
    assert cli.export("runs") == expected

    refusal = take(cli, as_text(rows, header), *common, *by_role, status=BAD_INPUT)
    assert "only with the column “role”" in refusal
    refusal = take(
        cli, as_text(rows, header), *common, *by_group, "--factor=player.role", status=BAD_INPUT
    )
    assert "line 42: the factor “player.role” is not as on line 2" in refusal

    absent = [[0, role, "", 9, "", "", "", 1, "s0", "chat"] for role in ("Seller", "Buyer")]
    take(cli, as_text(rows + absent, header), *common, *by_group, name="absent")
    assert column(cli.table("runs"), "end").count("invalid") == 1


@pytest.mark.slow
def test_one_round_is_taken_from_otrees_file_of_all_apps(cli):
    fields = "id_in_subsession", "price", "cost", "value"
    header = ["session.code", *(f"trade.{n}.group.{name}" for n in (1, 2) for name in fields)]
    rows = [["s", 1 + at // 2, 5, 1, 9, 1 + at % 2, 6 + at % 2, 1, 9] for at in range(4)]
    ours = "price=trade.2.group.price seller_reserve=trade.2.group.cost "
    ours += "buyer_reserve=trade.2.group.value"
    take(cli, as_text(rows, header), *(f"--column={pair}" for pair in ours.split()))
    assert column(cli.table("runs"), "price") == ["6", "7"]


GOOD = "a,1,9,5\n"
TWICE = "".join(f"a,1,9,{price}\n" * 2 for price in range(2, 7))


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (GOOD + "a,,9,5", [], "line 3: the column “seller_reserve” has no value"),
        (GOOD + "a,1,9,0", [], "line 3: a price of 0 may mean no deal"),
        (GOOD + "a,1,9,-99", [], "line 3: -99 in the column “price” is negative"),
        (GOOD + "a,1,9,five", [], "line 3: “five” in the column “price” is not a number"),
        ("a,$1,$9,$5\na,1,9,€5", [], "line 3: “€5” in the column “price” is not a number"),
        (GOOD + 'a,1,9,"1,250"', [], "line 3: “1,250” may have decimals or thousands"),
        ('a,1.5,9,"2,5"', [], "has another decimal mark than “2,5” on line 2"),
        (GOOD + "A,1,9,5", ["--factor=arm"], "line 3: “A” in the column “arm” differs from “a”"),
        (GOOD + "Total,1,9,5", [], "line 3: “Total” seems to sum up the rows above"),
        (GOOD + "a,1,9,1.250", [], "line 3: “1.250” may have decimals or thousands"),
        (TWICE, [], "line 3: every second row repeats the one before"),
        (GOOD + "a,1,9,6", ["--column=run=arm"], "line 3: “price” is 6 here and 5 on line 2"),
        (GOOD * 3, ["--column=run=arm"], "line 4: this is a third row of the game on line 2"),
        (GOOD, ["--column=end=arm"], "line 2: “a” in the column “arm” does not say whether"),
        ("yes,1,9,", ["--column=end=arm"], "line 2: the column “arm” tells of a deal, but"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_mistake_is_named_and_creates_nothing(cli, rows, options, message):
    assert message in take(cli, as_text([]) + rows, *options, status=BAD_INPUT)
    assert cli.files() == {}


def test_published_games_give_the_published_table(cli):
    path = PUBLISHED / "salesbots-trials.csv"
    if not path.exists():
        pytest.skip("set CHAFFER_PUBLISHED_DATA to the folder of the published runs")
    ours = "price=deal_price seller_reserve=seller_res_price buyer_reserve=buyer_res_price"
    options = [f"--column={pair}" for pair in ours.split()]
    take(cli, path.read_text(), *options, "--factor=model", "--factor=transparency")
    summary = cli.summary()
    for model, deals, shares in [
        ("gpt52", 317, [0.461, 0.331, 0.626, 0.510]),
        ("sonnet46", 319, [0.481, 0.290, 0.682, 0.473]),
        ("qwen35", 318, [0.432, 0.417, 0.651, 0.596]),
    ]:
        rows = [
            summary[f"model={model}, transparency={level}", "seller_share"]
            for level in ("full", "buyer_unaware", "seller_unaware", "both_unaware")
        ]
        assert sum(int(row["n"]) for row in rows) == deals
        assert [float(row["estimate"]) for row in rows] == approx(shares, abs=0.0005)
