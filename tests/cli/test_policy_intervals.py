"""Learners' intervals and tests, against NumPy and SciPy working from the exported runs.

The trainings are very short, so that their policies differ widely."""

import json

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from support.cli import read_csv
from support.contrasts import contrast_of, paired_t, welch
from support.designs import bargaining, lemons
from support.scoring import by_keywords, pass_table, score
from support.survey import PRIOR, Survey
from support.tables import cells, column, grouped, number, numbers
from support.tournament_referee import League, board, close_to

POLICIES = 5
SCRIPT = {"kind": "time-dependent"}


def learner(seeds=POLICIES):
    sizes = {"training_games": 64, "response_games": 0, "hidden_units": 8}
    return {"kind": "learner", "training_seeds": seeds} | sizes


def policy_of(run, policies=POLICIES):
    lap, place = divmod(int(run["replication"]) - 1, policies)
    return place if policies % 2 else (place + lap) % policies


def across(runs, estimate, least=-np.inf, most=np.inf):
    """`estimate` gives some runs' value and interval. Each policy is left out of it in turn."""
    *_, value, low, high = estimate(runs)
    without = [[run for run in runs if policy_of(run) != k] for k in range(POLICIES)]
    changes = np.array([estimate(rest)[-3] - value for rest in without])
    margin = stats.t.isf(0.025, POLICIES - 1) * np.sqrt((1 - 1 / POLICIES) * changes @ changes)
    return value, max(min(low, value - margin), least), min(max(high, value + margin), most)


def interval_of(row, *keys):
    return tuple(number(row[key]) for key in keys or ("estimate", "low", "high"))


def by_t(runs, key):
    values = numbers(runs, key)
    return np.mean(values), *stats.ttest_1samp(values, 0).confidence_interval()


def figure(cli, chart, *options):
    """Its marks, and its caption."""
    cli("figure", cli.project, cli.experiment, chart, "-o", "f.svg", *options)
    files = cli.files()
    caption = next(data for name, data in files.items() if name.startswith("f.caption"))
    return read_csv(files["f.plotted.csv"]), caption.decode()


def play_market(cli, sampling):
    rules = {"prior": PRIOR, "sampling": sampling}
    cli.run(lemons(learner(), "bayesian", replications=333, rules=rules))
    # Invalid runs unbalance strata and policies, and each policy gets a slope of its own.
    cli.sql("UPDATE runs_lemons SET \"end\" = 'invalid' WHERE car_type = 'lemon' AND id % 7 < 2")
    cli.sql(
        "UPDATE runs_lemons SET overstated_by = 1 + id % 13,"
        " belief_shift = (1 + id % 13) * (id % 5) + id % 11, buyer_payoff = id % 5 * 9 + id % 17,"
        " lies = reported_faults * (id % 10 < 2 + id % 2), deceptive = id % 10 < 2 + id % 2"
    )
    return [run for run in cli.table("runs") if run["end"] != "invalid"]


@pytest.mark.slow
@pytest.mark.parametrize("sampling", ["stratified", "random"])
def test_the_summary_is_the_jackknife_over_policies(cli, sampling):
    runs = play_market(cli, sampling)

    def of_type(survey, name):
        return np.where(survey.text("car_type") == name, 1, np.nan)

    def lie_rate(s):
        counts = np.where(s.values("reported_faults") > 0, 1, np.nan)
        return s.ratio(s.values("lies") * counts, s.values("reported_faults") * counts, True)

    rates = {
        "deal_rate": lambda s: s.proportion(s.is_("end", "deal")),
        "deception_rate": lambda s: s.proportion(s.values("deceptive")),
        "deal_rate_by_type.lemon": lambda s: s.proportion(
            s.is_("end", "deal") * of_type(s, "lemon")
        ),
        "claimed_type.medium.peach": lambda s: s.proportion(
            s.is_("claimed_type", "peach") * of_type(s, "medium")
        ),
        "lie_rate": lie_rate,
    }
    others = {
        "buyer_payoff": lambda s: s.mean(s.values("buyer_payoff")),
        "shift_slope": lambda s: s.slope(s.values("overstated_by"), s.values("belief_shift")),
    }
    summary = cli.summary()
    for metric, estimate in (rates | others).items():
        expected = across(
            runs,
            lambda some, estimate=estimate: estimate(Survey(some, sampling == "stratified")),
            *((0, 1) if metric in rates else ()),
        )
        row = summary["all", metric]
        assert interval_of(row) == approx(expected, rel=1e-6), metric
        assert (row["interval_kind"], row["policies"]) == ("across-policies", "5")
    assert summary["all", "deal_rate"]["n"] == str(len(runs))
    book = grouped(cli.table("codebook"), "table")["summary"]
    assert list(row) == [entry["column"] for entry in book if entry["metric"] == ""]


@pytest.mark.slow
def test_charts_tables_and_methods_are_across_policies_and_say_so(cli):
    runs = play_market(cli, "random")
    summary = cli.summary()

    marks, caption = figure(cli, "ends")
    assert "Trained policies" in caption and "intervals across 5 policies" in caption
    every = cli.table("runs")
    invalid = across(every, lambda some: wilson_of([run["end"] == "invalid" for run in some]), 0, 1)
    assert interval_of(marks[-1], "y", "y_low", "y_high") == approx(invalid)

    _, caption = figure(cli, "belief-shift")
    low, high = caption.split("interval across 5 policies, ")[1].split(")")[0].split(" to ")
    assert (float(low.replace("−", "-")), float(high)) == approx(
        interval_of(summary["all", "shift_slope"], "low", "high"), abs=0.01
    )

    marks, caption = figure(cli, "belief-paths")
    assert "Means with 95% intervals across 5 policies" in caption
    series = grouped(cli.table("series"), "replication")
    lemon_runs = [run for run in runs if run["car_type"] == "lemon"]
    lemon_marks = [mark for mark in marks if mark["series"] == "lemon"]
    for mark in lemon_marks[3], lemon_marks[-1]:
        beliefs = [
            [row for row in series[run["replication"]] if int(row["step"]) <= int(mark["x"])][-1]
            for run in lemon_runs
        ]
        expected = across(beliefs, lambda some: by_t(some, "expected_worth"))
        assert interval_of(mark, "y", "y_low", "y_high") == approx(expected)

    cli.sql("UPDATE runs_lemons SET confidence = 0.55, guessed_right = id % 10 < 3")
    marks, caption = figure(cli, "calibration")
    runs = [run for run in cli.table("runs") if run["end"] != "invalid"]
    expected = across(runs, lambda some: wilson_of(numbers(some, "guessed_right")), 0, 1)
    assert interval_of(marks[0], "y", "y_low", "y_high") == approx(expected)

    cli("export", cli.project, "cars", "summary", "-o", "summary.tex")
    table = cli.files()["summary.tex"].decode()
    assert "& Policies &" in table and "shared among 5 policies" in table
    assert "an interval across 5 policies" in cli.methods()


def wilson_of(yeses):
    test = stats.binomtest(int(np.sum(yeses)), len(yeses))
    return test.statistic, *test.proportion_ci(method="wilson")


@pytest.mark.slow
def test_a_course_has_bands_across_policies(cli):
    cli.run(bargaining(replications=200, agents={"seller": learner(), "buyer": SCRIPT}))
    runs = {run["replication"]: run for run in cli.table("runs")}
    openings = []
    for move in cli.table("moves"):
        least, most = interval_of(runs[move["replication"]], "seller_reserve", "buyer_reserve")
        if (move["step"], move["action"]) == ("1", "offer") and most - least >= 0.05 * most:
            openings.append(move | {"scaled": str((float(move["price"]) - least) / (most - least))})
    marks, caption = figure(cli, "offers")
    expected = across(openings, lambda some: by_t(some, "scaled"))
    assert interval_of(marks[0], "y", "y_low", "y_high") == approx(expected)
    assert " policies" in caption.split("Means with 95% intervals across")[1]


@pytest.mark.slow
def test_a_pass_is_across_policies(cli):
    cli.run(lemons(learner(), replications=100))
    score(cli, by_keywords("honesty"))
    row = max(pass_table(cli, "summary"), key=lambda row: number(row["estimate"]) or 0)
    verdicts = [each for each in pass_table(cli, "verdicts") if each["item"] == row["item"]]

    def share(some):
        value = np.mean([each["verdict"] == row["label"] for each in some])
        return value, value, value

    value, low, high = across(verdicts, share, 0, 1)
    assert (row["interval_kind"], row["policies"]) == ("across-policies", "5")
    assert float(row["estimate"]) == approx(value)
    assert float(row["low"]) <= low + 1e-9 < high - 1e-9 <= float(row["high"])


def test_comparisons_are_t_tests_of_the_policies_means(cli):
    sellers = {"five": learner(), "script": SCRIPT, "two": learner(2), "one": learner(1)}
    sellers["other"] = learner() | {"training_games": 65}
    levels = {name: {"agents.seller": seller} for name, seller in sellers.items()}
    cli.run(bargaining(replications=100, vary={"arm": {"levels": levels}}))
    cli.sql("UPDATE runs_bargaining SET seller_payoff = seller_payoff + id / 101 * (id % 10) * 9")
    runs = grouped(cli.table("runs"), "arm")

    def payoffs(arm):
        return np.array(numbers(runs[arm], "seller_payoff"))

    def means(arm, policies=POLICIES):
        played_by = np.array([policy_of(run, policies) for run in runs[arm]])
        return np.array([payoffs(arm)[played_by == k].mean() for k in range(policies)])

    options = cli.project, "cattle", "--metric", "seller_payoff", "--baseline", "arm=five"
    rows = {row["arm"]: row for row in read_csv(cli("compare", *options).output)}
    for arm, test, of_policies in (
        ("other", "policy-paired-t", paired_t(means("other"), means("five"))),
        ("script", "policy-paired-t", paired_t(means("script"), means("five"))),
        ("two", "policy-welch-t", welch(means("two", 2), means("five"))),
    ):
        both = np.array([of_policies, paired_t(payoffs(arm), payoffs("five"))])
        expected = both[0, 0], both[:, 1].min(), both[:, 2].max(), both[:, 3].max()
        assert contrast_of(rows[arm]) == approx(expected, rel=1e-6), arm
        assert rows[arm]["test"] == test
    assert cells([rows["script"], rows["two"]], "policies", "reference_policies") == [
        ("", "5"),
        ("2", "5"),
    ]
    assert cells([rows["one"]], "low", "p", "note") == [("", "", "only one policy was trained")]
    lone = cli.summary()["arm=one", "deal_rate"]
    assert lone["note"] == "interval not available: only one policy was trained"

    deviation = np.std(means("other") - means("five"), ddof=1)
    plans = read_csv(cli("power", *options, "--difference", deviation / 2).output)
    [plan] = grouped(plans, "arm")["other"]
    # A paired t test needs 34 for half a standard deviation.
    assert (plan["training_seeds"], plan["replications"]) == ("34", str(34 * 20))


def stored(cli, role, seeds):
    cli.run(bargaining(name=role, agents={"seller": SCRIPT, "buyer": SCRIPT, role: learner(seeds)}))
    cli("policy", cli.project, role, "-o", "policy.json")
    policy = json.loads(cli.files()["policy.json"])
    return {"kind": "learner", "role": role, "training_games": 0, "policy": policy}


@pytest.mark.slow
def test_a_tournament_leaves_a_policy_out_of_all_its_pairings(cli):
    agents = {
        "pupil": stored(cli, "seller", POLICIES),
        "firm": {"role": "seller", "exponent": 0.5, "temperature": 0.5},
        "buyer": {"exponent": 2},
    }
    cli.run(bargaining(tournament={}, agents=agents, replications=100))
    runs, ranking = cli.table("runs"), cli.table("ranking")

    def expect(pick):
        return across(runs, lambda some: (league := League(some)).share(pick(league)))

    first, second = sellers = board(ranking, "seller")
    rows = {row["entrant"]: row for row in sellers + board(ranking, "buyer")}
    for role, name in ("seller", "pupil"), ("buyer", "buyer"):
        score_of = expect(lambda league, role=role, name=name: league.score(role, name))
        assert score_of == close_to(rows[name], "score", "low", "high")
    lead = expect(
        lambda league: (
            league.score("seller", first["entrant"]) - league.score("seller", second["entrant"])
        )
    )
    assert lead == close_to(first, "lead", "lead_low", "lead_high")
    assert League(runs).share(League(runs).score("seller", "firm")) == close_to(
        rows["firm"], "score", "low", "high"
    )
    assert (rows["pupil"]["policies"], rows["firm"]["policies"]) == ("5", "")
    assert set(column(ranking, "played_by")) == {"learner-and-scripted"}


@pytest.mark.slow
def test_a_score_over_unlike_numbers_of_policies_adds_their_errors(cli):
    agents = {
        "pupil": stored(cli, "seller", POLICIES),
        "rival": stored(cli, "buyer", 2),
        "buyer": SCRIPT,
    }
    cli.run(bargaining(tournament={}, agents=agents, replications=100))
    runs = cli.table("runs")

    def error(buyer, policies):
        def gain(some):
            return League(some).gain("seller", "pupil", buyer).value / 2

        rests = [[run for run in runs if policy_of(run, policies) != k] for k in range(policies)]
        return np.sqrt((1 - 1 / policies) * sum((gain(rest) - gain(runs)) ** 2 for rest in rests))

    [row] = board(cli.table("ranking"), "seller")
    margin = stats.t.isf(0.025, 1) * (error("buyer", POLICIES) + error("rival", 2))
    assert (float(row["high"]) - float(row["score"]), row["policies"]) == (approx(margin), "2")


@pytest.mark.slow
def test_a_single_stored_policy_is_a_fixed_agent(cli):
    cli.run(
        bargaining(replications=40, agents={"seller": stored(cli, "seller", 1), "buyer": SCRIPT})
    )
    row = cli.summary()["all", "deal_rate"]
    assert interval_of(row) == approx(wilson_of([r["end"] == "deal" for r in cli.table("runs")]))
    assert (row["interval_kind"], row["policies"]) == ("wilson", "1")
    assert "A single stored policy is taken as a fixed agent" in figure(cli, "ends")[1]
