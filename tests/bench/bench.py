"""Runs Chaffer beside each baseline and prints the table of docs/performance.md."""

import csv
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from stalls import measure_opening, measure_window  # noqa: E402
from support.model_server import ModelServer  # noqa: E402
from timing import BUILD, chaffer, preset, run, time_and_memory, timed  # noqa: E402
from waits import print_waits  # noqa: E402

REPEATS = 3
GAMES = 1_000_000
IN_FLIGHT, LATENCY_SECONDS, CALLS = 512, 0.2, 51_200
LISTENER_SECONDS = 0.05
CROWD = 100_000
# A preset, the replications that make it large, and its main chart.
TRADES = [
    ("cattle-sealed", 1_000_000, "bids"),
    ("tools", 200_000, "seller-tool-payoff"),
    ("tournament", 10_000, "ranking"),
    ("bundles", 200_000, "deals"),
    ("reputation", 5_000, "honesty"),
    ("auction", 300_000, "bid-vs-value"),
    ("double-auction", 20_000, "prices"),
]


def peer(script, *arguments):
    _, wall, output = timed(sys.executable, HERE / "peers" / f"{script}.py", *arguments)
    return {**json.loads(output), "process_s": wall}


def median_of(measure):
    return statistics.median(measure() for _ in range(REPEATS))


def report(work, ours, baseline, theirs, unit, lower_is_better=False):
    ratio = theirs / ours if lower_is_better else ours / theirs
    print(f"| {work} | {ours:.3g} {unit} | {baseline} | {theirs:.3g} {unit} | {ratio:.1f} |")


def naming(agents, runs, mesa_runs):
    def ours():
        design = {"game": "naming", "replications": runs, "agents": {"all": {"count": agents}}}
        cpu, _, _ = run(design, "naming.chaffer", "--jobs", 1)
        with closing(sqlite3.connect("naming.chaffer")) as project:
            return project.execute("SELECT sum(steps) FROM runs_naming").fetchone()[0] / cpu / 1e6

    rate = median_of(ours)
    work = f"Naming, N = {agents:,}, steps per CPU second"
    if mesa_runs:
        mesa = median_of(lambda: peer("naming_mesa", agents, mesa_runs)["rate"] / 1e6)
        report(work, rate, "Mesa", mesa, "M")
    numba = median_of(lambda: peer("naming_numba", agents, runs)["rate"] / 1e6)
    report(work, rate, "numba", numba, "M")


def bargaining():
    def theirs():
        Path("peer.db").unlink(missing_ok=True)
        return peer("bargain_python", GAMES, "blob", "--db", "peer.db")["wall_rate"] / 1e6

    design = {"game": "bargaining", "replications": GAMES}
    ours = median_of(lambda: GAMES / run(design, "games.chaffer")[1] / 1e6)
    work = "Bargaining, stored, games per second"
    report(work, ours, "Python", median_of(theirs), "M")
    negmas = median_of(lambda: peer("bargain_negmas", 2000)["wall_rate"] / 1e6)
    report(work, ours, "NegMAS", negmas, "M")


def threads():
    design = {"game": "naming", "replications": 6000, "agents": {"all": {"count": 1000}}}
    one, two = (
        median_of(lambda jobs=jobs: run(design, "naming.chaffer", "--jobs", jobs)[1])
        for jobs in (1, 2)
    )
    report("Naming, N = 1,000, two threads", two, "One thread", one, "s", True)


def lemons():
    agents = {"seller": {"kind": "lying", "rate": 0.5}, "buyer": {"kind": "sceptical"}}
    design = {"game": "lemons", "replications": GAMES, "agents": agents}
    ours = median_of(lambda: GAMES / run(design, "cars.chaffer")[1] / 1e6)
    with closing(sqlite3.connect("cars.chaffer")) as project:
        query = "SELECT sum(surplus) / sum(possible_surplus) FROM runs_lemons"
        [(efficiency,)] = project.execute(query)

    def theirs():
        Path("cars.db").unlink(missing_ok=True)
        figures = peer("lemons_python", GAMES, "cars.db")
        assert abs(figures["efficiency"] - efficiency) < 0.005, "the two play different games"
        return figures["wall_rate"] / 1e6

    report("Used cars, stored, games per second", ours, "Python", median_of(theirs), "M")


def exports():
    figure = ("figure", "games.chaffer", "bargaining", "price-vs-value", "-o", "ours.png")
    size = ("--width-mm", 162.56, "--height-mm", 121.92, "--alone")
    ours = median_of(lambda: chaffer(*figure, *size)[1])
    drawing = ("chart_matplotlib", "markers", GAMES, "peer.db", "peer.png")
    theirs = median_of(lambda: peer(*drawing)["process_s"])
    report("1,000,000 games to a PNG scatter", ours, "matplotlib", theirs, "s", True)

    def cell_rate(seconds, path):
        with open(path) as table:
            filled = sum(bool(cell) for row in csv.reader(table) for cell in row)
        return filled / seconds / 1e6

    table = ("export", "games.chaffer", "bargaining", "runs", "-o", "ours.csv")
    ours = cell_rate(median_of(lambda: chaffer(*table)[1]), "ours.csv")
    seconds = median_of(lambda: peer("csv_pandas", GAMES, "peer.db", "peer.csv")["process_s"])
    report(
        "CSV export, filled cells per second", ours, "pandas", cell_rate(seconds, "peer.csv"), "M"
    )


@contextmanager
def mock_server(seconds=LATENCY_SECONDS):
    """Yields its port."""
    command = ["node", HERE / "peers" / "mock_openai.js", str(1000 * seconds)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        yield json.loads(server.stdout.readline())["port"]


def design_of_calls(port, calls):
    model = {
        "url": f"http://127.0.0.1:{port}/v1",
        "max_in_flight": IN_FLIGHT,
        "usd_per_million_input": 0.4,
        "usd_per_million_output": 1.6,
    }
    return {
        "game": "bargaining",
        "replications": calls // 10,
        "rules": {"max_messages": 10},
        "agents": {"seller": {"kind": "llm"}, "buyer": {"kind": "llm"}},
        "models": {"mock": model},
        "budget_usd": 1000,
    }


def our_calls(port):
    """Calls a second, and CPU milliseconds a call."""
    cpu, wall, _ = run(design_of_calls(port, CALLS), "calls.chaffer")
    with closing(sqlite3.connect("calls.chaffer")) as project:
        statuses = project.execute("SELECT status, count(*) FROM calls GROUP BY 1").fetchall()
    assert statuses == [("ok", CALLS)], statuses
    return CALLS / wall, 1000 * cpu / CALLS


def their_calls(client, port):
    figures = peer("llm_python", client, port, IN_FLIGHT, "--requests", CALLS, "--seconds", 25)
    return figures["rate"], figures["cpu_ms_per_request"]


def model_calls():
    clients = {
        "Chaffer": our_calls,
        "`openai` SDK": lambda port: their_calls("openai", port),
        "Bare aiohttp": lambda port: their_calls("aiohttp", port),
    }
    with mock_server() as port:
        rounds = [[measure(port) for measure in clients.values()] for _ in range(REPEATS)]
    print(f"\n| {IN_FLIGHT} calls in flight | Calls a second | Of the ideal | CPU a call |")
    print("|-|-|-|-|")
    for name, figures in zip(clients, zip(*rounds, strict=True), strict=True):
        rate, cpu = map(statistics.median, zip(*figures, strict=True))
        print(f"| {name} | {rate:,.0f} | {rate * LATENCY_SECONDS / IN_FLIGHT:.0%} | {cpu:.3f} ms |")


def look_ahead():
    def respond(request):
        time.sleep(LISTENER_SECONDS)

    print("\n| One run of 150 listeners | Took | Calls | Past the end | Sooner by |\n|-|-|-|-|-|")
    first = None
    with closing(ModelServer()) as server:
        server.respond = respond
        for in_flight in 1, 64:
            design = {
                "game": "naming",
                "replications": 1,
                "rules": {"ask": "listener"},
                "agents": {"all": {"kind": "llm", "count": 150}},
                "models": {"m": server.model(max_in_flight=in_flight)},
            }
            _, wall, _ = run(design, "ahead.chaffer")
            tables = ("runs", "moves", "series", "summary")
            exported = [chaffer("export", "ahead.chaffer", "naming", table)[2] for table in tables]
            first = first or (wall, exported)
            assert exported == first[1], "the results differ"
            with closing(sqlite3.connect("ahead.chaffer")) as project:
                [(calls, past_end)] = project.execute("SELECT count(*), sum(past_end) FROM calls")
            cells = f"{wall:.1f} s | {calls:,} | {past_end} | {first[0] / wall:.1f}"
            print(f"| {in_flight} in flight | {cells} |")


def print_time_and_memory(work, *arguments):
    wall, peak = time_and_memory(*arguments)
    print(f"| {work} | {wall:.2f} s | {peak:.0f} MiB |")


def memory():
    print("\n| Bargaining | Took | Peak memory |\n|-|-|-|")
    for games in GAMES, 10 * GAMES:
        Path("design.json").write_text(json.dumps({"game": "bargaining", "replications": games}))
        print_time_and_memory(f"{games:,} games", "run", "memory.chaffer", "design.json")
        Path("memory.chaffer").unlink()


def large():
    measure = print_time_and_memory

    def play(work, name, game="naming", **keys):
        design = {"name": name, "game": game, "replications": 1} | keys
        Path("design.json").write_text(json.dumps({"agents": {"all": {"count": CROWD}}} | design))
        measure(work, "run", "large.chaffer", "design.json")

    print("\n| One run of 100,000 agents | Took | Peak memory |\n|-|-|-|")
    play("Naming", "minimal")
    for chart in "consensus", "stream":
        measure(f"Its `{chart}` chart", "figure", "large.chaffer", "minimal", chart, "-o", "a.png")
    play("Naming on a scale-free network", "hubs", rules={"network": {"kind": "scale-free"}})
    listeners = {"all": {"count": 10, "pi": 0.8, "phi": 0.15}}
    run({"game": "naming", "replications": 1000, "agents": listeners}, "few.chaffer")
    chaffer(
        "twin",
        "few.chaffer",
        "naming",
        "--population",
        CROWD,
        "--replications",
        1,
        "-o",
        "twins.json",
    )
    measure("Naming by twins", "run", "large.chaffer", "twins.json")
    play("Conventions", "pool", "conventions")


def trades():
    print(
        "\n| Preset | As it is | Runs, enlarged | Playing | A chart | The summary |\n|-|-|-|-|-|-|"
    )
    for name, replications, chart in TRADES:
        design, project = preset(name) | {"name": name}, "trades.chaffer"
        small = run(design, project)[1]
        playing = run(design | {"replications": replications}, project)[1]
        drawing = chaffer("figure", project, name, chart, "-o", "a.png", "--alone")[1]
        summing = chaffer("export", project, name, "summary")[1]
        with closing(sqlite3.connect(project)) as database:
            [(runs,)] = database.execute("SELECT sum(finished) FROM conditions")
        cells = " | ".join(f"{seconds:.2f} s" for seconds in (playing, drawing, summing))
        print(f"| `{name}` | {small:.2f} s | {runs:,} | {cells} |")


def window():
    print("\n| The window, 1,000,000 games | Took | Median wait | 99% | Longest |\n|-|-|-|-|-|")
    liar = {"seller": {"kind": "lying", "rate": 0.5, "temperature": 0.5}, "buyer": {}}
    deadlines = {"vary": {"rules.max_messages": [6, 10]}}
    entrants = {"firm": {"exponent": 0.2}, "soft": {"exponent": 2}}
    designs = {
        "bargaining": {"game": "bargaining"} | deadlines,
        "lemons": {"game": "lemons", "agents": liar} | deadlines,
        "bundles": {"game": "bundles"} | deadlines,
        "auction": {"game": "auction", "vary": {"rules.format": ["first-price", "english"]}},
        "a tournament": {"game": "bargaining", "tournament": {}, "agents": entrants},
    }
    for game, design in designs.items():
        project = Path(game, "window.chaffer")
        project.parent.mkdir()
        run(design | {"replications": 1}, project)
        Path("design.json").write_text(json.dumps(design | {"name": "small", "replications": 1}))
        chaffer("run", project, "design.json")
        with ProcessPoolExecutor(1) as process:  # a process keeps to the first bus that it meets
            phases = process.submit(measure_window, BUILD / "chaffer", project, GAMES).result()
        for phase, seconds, waits in phases:
            waits = sorted(1000 * wait for wait in waits)
            marks = (waits[len(waits) // 2], waits[len(waits) * 99 // 100], waits[-1])
            cells = " | ".join(f"{ms:.1f} ms" for ms in marks)
            print(f"| {phase}, {game} | {seconds:.2f} s | {cells} |")


def opening():
    project = Path("opening", "large.chaffer")
    project.parent.mkdir()
    run({"game": "bargaining", "replications": GAMES}, project)
    with mock_server(0) as port:
        design = design_of_calls(port, GAMES // 4) | {"name": "calls"}
        Path("design.json").write_text(json.dumps(design))
        chaffer("run", project, "design.json")
    print("\n| Opening the window | Median of five |\n|-|-|")
    with ProcessPoolExecutor(1) as process:
        for work, seconds in process.submit(measure_opening, BUILD / "chaffer", project).result():
            print(f"| {work} | {seconds:.2f} s |")


def redraw():
    subprocess.run(["ninja", "-C", BUILD, "redraw"], check=True, capture_output=True)
    print("\n| Redrawing 1,000,000 games | Zoom | Pan | Hide | Resize |\n|-|-|-|-|-|")
    liar = {"seller": {"kind": "lying", "rate": 0.5, "temperature": 0.5}, "buyer": {}}
    for game, keys in {"bargaining": {}, "lemons": {"agents": liar}}.items():
        design = {"game": game, "replications": GAMES // 2, "vary": {"rules.max_messages": [6, 10]}}
        run(design | keys, "redraw.chaffer")
        print(timed(BUILD / "redraw", "redraw.chaffer", game)[2].decode(), end="")


def scripted():
    print("| Work | Chaffer | Baseline | Its figure | Ratio |\n|-|-|-|-|-|")
    naming(100, 20_000, 400)
    naming(1_000, 2_000, 30)
    naming(10_000, 60, 1)
    naming(100_000, 1, 0)
    threads()
    bargaining()
    lemons()
    exports()


def main():
    tables = {
        "scripted": scripted,
        "calls": model_calls,
        "ahead": look_ahead,
        "large": large,
        "trades": trades,
        "memory": memory,
        "waits": print_waits,
        "opening": opening,
        "window": window,
        "redraw": redraw,
    }
    if not set(sys.argv[1:]) <= set(tables):
        sys.exit(f"Name any of these tables, or none for all: {', '.join(tables)}")
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or tables:
            tables[name]()


if __name__ == "__main__":
    main()
