import pytest

from dialog_nlu.intents.combinations import SURE, Combinations, Found

DATE, TIME = 0, 1
ALARM, OTHER = 0, 1
COMBINATIONS = Combinations([[50, ALARM, TIME], [50, ALARM, DATE, TIME]])


@pytest.mark.parametrize(
    ("intent", "candidates", "chosen"),
    [
        pytest.param(ALARM, [], [], id="none"),
        pytest.param(ALARM, [((0, 1), TIME, -0.5)], [0], id="a usual entity gets the benefit of the doubt"),
        pytest.param(OTHER, [((0, 1), TIME, -0.5)], [], id="but not under another intent"),
        pytest.param(ALARM, [((0, 1), TIME, -2.0)], [], id="nor against strong evidence"),
        pytest.param(ALARM, [((0, 1), TIME, 4.0), ((2, 3), TIME, 0.5)], [0], id="an unusual second one does not"),
        pytest.param(ALARM, [((0, 1), TIME, 4.0), ((2, 3), TIME, 2.0)], [0, 1], id="unless it is clear"),
        pytest.param(OTHER, [((0, 1), DATE, 1.5), ((1, 2), TIME, 1.5), ((0, 2), TIME, 2.0)], [0, 1], id="best sum"),
        pytest.param(OTHER, [((0, 1), DATE, 2.5), ((1, 2), TIME, 2.5), ((0, 2), TIME, SURE)], [2], id="sure first"),
        pytest.param(OTHER, [((n, n + 1), TIME, 1.0) for n in range(99)], range(99), id="too many to try all"),
        pytest.param(OTHER, [((0, n + 1), TIME, 2 - n / 9) for n in range(9)], [0], id="many that overlap"),
    ],
)
def test_choice(intent, candidates, chosen):
    found = [Found(*candidate) for candidate in candidates]
    assert COMBINATIONS.choose(found, intent) == [found[index] for index in chosen]
