import pytest

from rules.eden import EDEN
from tests.rules.harness import RulesTable


@pytest.fixture
def table():
    return RulesTable(EDEN, "Кира", "Дым", "Вера")
