import pytest

pytest.register_assert_rewrite("support.cli", "support.referees", "support.tournament_referee")
