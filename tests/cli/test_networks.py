"""Networks: their settings, sweeps over them, and the import of edge lists and GraphML."""

import json
import random
import statistics

import pytest
from support.cli import BAD_INPUT
from support.tables import column, grouped, numbers

# Two triangles and the edge between them.
EDGES = [(1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (4, 6), (5, 6)]
EMBEDDED = {
    "kind": "file",
    "name": "friends",
    "nodes": 6,
    "edges": "1-2 1-3 2-3 3-4 4-5 4-6 5-6",
    "community": "1 1 1 2 2 2",
}
NAMES = [None, "Al", "Bo", "灯", "Di Lee", "O'Hara", "Zoë, Jr"]
FILE = {"kind": "file", "path": "friends.csv"}


def design(network, count=6, **more):
    return {
        "game": "naming",
        "replications": 2,
        "rules": {"network": network},
        "agents": {"crowd": {"count": count}},
        **more,
    }


def lines(pattern, edges=EDGES, head=""):
    return head + "".join(pattern.format(a=a, b=b, i=i) for i, (a, b) in enumerate(edges))


def graphml(body, keys=""):
    return f'<?xml version="1.0"?>\n<graphml>\n{keys}<graph>\n{body}</graph></graphml>'


NODES = "".join(f'<node id="n{node}"/>\n' for node in range(6, 0, -1))
LINKS = lines('<edge source="n{a}" target="n{b}"><data key="w">2</data></edge>\n')
COMMUNITY_KEY = '<key id="c" for="node" attr.name="community"><default>x</default></key>'


def write(cli, content, name="friends.csv"):
    data = content if isinstance(content, bytes) else content.encode()
    (cli.design_file.parent / name).write_bytes(data)


def stored(cli):
    return json.loads(cli.sql("SELECT design FROM experiments")[0][0])


def test_every_kind_reaches_consensus_on_its_own_graph(cli):
    kinds = ["complete", "ring", "lattice", "small-world", "scale-free", "random", "communities"]
    cli.run(design({}, 24, replications=10, vary={"rules.network.kind": kinds}), "--jobs", 3)
    runs = grouped(cli.table("runs"), "rules.network.kind")
    assert {end for rows in runs.values() for end in column(rows, "end")} == {"consensus"}
    mean = {kind: statistics.mean(numbers(runs[kind], "steps")) for kind in kinds}
    assert mean["ring"] > 3 * mean["lattice"] > 3 * mean["complete"]

    met = {}
    for move in grouped(cli.table("moves"), "rules.network.kind")["ring"]:
        met.setdefault((move["replication"], move["agent"]), set()).add(move["listener"])
    assert {len(others) for others in met.values()} == {2}
    assert len({frozenset(met[str(run), "crowd#1"]) for run in range(1, 11)}) > 5
    cli.verify()


def test_defaults_are_stored_and_settings_can_be_varied(cli):
    vary = {"rules.network.kind": ["small-world", "random"], "rules.network.neighbours": [4, 6]}
    cli.run(design({"kind": "small-world"}, 12, vary=vary))
    assert stored(cli)["rules"]["network"] == {
        "kind": "small-world",
        "neighbours": 4,
        "rewiring": 0.1,
    }
    assert cli.table("runs")[0]["condition"] == "network.kind=random, network.neighbours=4"


@pytest.mark.parametrize(
    ("network", "count", "words"),
    [
        ("ring", 24, "rules.network: must be an object"),
        ({"kind": "star"}, 24, 'rules.network.kind: must be "complete" or "ring"'),
        ({"kind": "ring", "rewiring": 1}, 24, "rules.network.rewiring: unknown key"),
        ({"kind": "small-world", "neighbours": 5}, 24, "neighbours: must be an even number"),
        ({"kind": "small-world"}, 4, "neighbours: 4 agents leave room for at most 3"),
        ({"kind": "random", "neighbours": 4}, 1000, "disconnected, with about 19 of the 1000"),
        ({"kind": "random", "neighbours": 50}, 100000, "can have at most 40 neighbours"),
        ({"kind": "communities", "mixing": 0}, 24, "disconnected, in up to 2 parts of about 12"),
        ({"kind": "file"}, 6, "give its “path”"),
        (FILE, 6, "rules.network.path: friends.csv: "),
        (EMBEDDED, 7, "has 6 nodes, but there are 7 agents"),
        ({**EMBEDDED, "edges": "1-7"}, 6, "rules.network.edges: must be"),
        ({**EMBEDDED, "edges": "1-2 2-3 4-5"}, 6, "disconnected: it has 3 parts, of 3, 2, 1 nodes"),
    ],
)
def test_a_bad_network_is_refused_before_anything_is_made(cli, network, count, words):
    assert words in cli.run(design(network, count), status=BAD_INPUT).errors
    assert cli.files() == {}


def test_a_file_reads_the_same_however_it_was_saved(cli):
    shuffled = random.Random(1).sample([*EDGES, *((b, a) for a, b in EDGES), (2, 2)], 15)
    named = [(NAMES[a], NAMES[b]) for a, b in EDGES]
    forms = [
        lines("{a} {b}\n"),
        lines("  {a}   {b} # seen\r\n", shuffled, "% friends, 2020; all\r\n# 6 nodes\r\n"),
        lines("{a}\t{b}\t0.5\r", [(a - 1, b - 1) for a, b in EDGES]),
        lines("{a};{b};1,5\n"),
        lines("{a};{b}\n", head="\ufeffVon;Nach\n"),
        lines("{a}\t{b}\r\n", head="Source\tTarget\r\n").encode("utf-16"),
        lines('"{i}",{b},Undirected,0{a}\n', head='Friends\n\n"",Target,Type,Source\n'),
        lines("{a} {b} {{'weight': 1, 'since': 2}}\n"),
        lines("{a:e} {b:.1f}\n"),
        lines('"{a}","{b}"\n', named),
        lines("{a};{b};3\n", named, "person;friend;weight\n"),
        graphml(LINKS + NODES),
        graphml(NODES + LINKS).encode("utf-16"),
    ]
    for i, form in enumerate(forms):
        write(cli, form, f"{i}.txt")
    levels = {
        str(i): {"rules.network": {"kind": "file", "path": f"{i}.txt", "name": "friends"}}
        for i in range(len(forms))
    }
    cli.run(design({}, vary={"form": {"levels": levels}}))
    for label, level in stored(cli)["vary"]["form"]["levels"].items():
        assert level["rules.network"] == EMBEDDED, label


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("1 2\n2 3 4 5\n", "line 2: there are 4 values, but line 1 has 2"),
        ("0 1 0 1\n1 0 1 0\n", "line 1: expected two nodes"),
        ("# who\nAl Lee Bo\nBo Cy Day\n", "line 2: expected two nodes"),
        ("from,to\n1,2\n2,\n", "line 3: an edge needs two nodes"),
        ("1 2 1\n2 3 0\n", "line 2: the weight is not above 0"),
        ("1 2 0,5\n2 3 1,5\n", "line 1: “1 2 0” is several numbers"),
        ("person,friend\nAl,Bo\nBo,Cy\n", "line 1: “person” and “friend” are in no other line"),
        ("Al,Bo\nBO,Cy\n", "line 2: “Bo” and “BO” may be one node or two"),
        ("Al,Bo\nBo.,Cy\n", "line 2: “Bo” and “Bo.” may be one node or two"),
        ("Al,Bo Lee\nBo  Lee,Cy\n", "may be one node or two"),
        ("from,to,weight\nid,id,hours\n1,2,3\n", "line 2: “hours” is not a weight"),
        (b"Al,Bo\nBo,Zo\xeb\n", "line 2: this is not UTF-8"),
        (graphml(NODES + '<edge source="n1" target="n9"/>'), "line 10: an edge leads to “n9”"),
        (graphml(NODES + '<node id="n1"/>'), "line 10: the node “n1” is there twice"),
        (graphml(NODES + "<edge>"), "line 10: the attribute “source” is missing"),
        (graphml(NODES + LINKS + '<node id="n7"/>'), "it has 2 parts, of 6, 1 nodes"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_line(cli, content, words):
    write(cli, content)
    assert words in cli.run(design(FILE), status=BAD_INPUT).errors


def test_a_files_own_communities_and_its_largest_part(cli):
    nodes = NODES.replace('"n1"/>', '"n1"><data key="c"> y </data></node>')
    write(cli, graphml('<node id="a"/>' + nodes + LINKS, COMMUNITY_KEY))
    cli.run(design({**FILE, "largest_part": True}))
    assert stored(cli)["rules"]["network"] == {**EMBEDDED, "community": "1 2 2 2 2 2"}


def test_a_project_is_complete_without_the_file(cli):
    write(cli, lines("{a},{b}\n"))
    cli.run(design({}, vary={"rules.network": [FILE, {"kind": "lattice", "wrap": False}]}))
    (cli.design_file.parent / "friends.csv").unlink()
    cli.verify()
    assert b"friends.csv" not in cli.project.read_bytes()
    assert b"3-4" not in cli.export("runs") + cli.export("summary")
    imported, lattice = grouped(cli.table("runs"), "rules.network")
    assert imported.startswith("friends #")
    assert lattice == "lattice (wrap false)"


def test_one_network_cannot_be_two_levels(cli):
    vary = {"rules.network": [{"kind": "lattice"}, {"kind": "lattice", "wrap": True}]}
    assert (
        "the level lattice is there twice"
        in cli.run(design({}, vary=vary), status=BAD_INPUT).errors
    )


def test_a_stored_path_is_never_read(cli):
    write(cli, lines("{a},{b}\n"))
    cli.run(design(FILE))
    planted = json.dumps({"kind": "file", "path": str(cli.design_file.parent / "friends.csv")})
    cli.sql("UPDATE experiments SET design = json_set(design, '$.rules.network', json(?))", planted)
    assert "only a design file can name a file" in cli.verify(status=(1, BAD_INPUT)).errors
