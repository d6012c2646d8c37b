import sys

# The benchmarks use this package too, without pytest.
if pytest := sys.modules.get("pytest"):
    pytest.register_assert_rewrite("support.cli", "support.referees", "support.tournament_referee")
