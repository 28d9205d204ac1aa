from re import _parser

import pytest
from possessive import repeats_a_plain_group


@pytest.mark.parametrize("pattern", ["(?:ab)*+", "x(?=(a|bc)++)", "(?>(?:a?b){1,3}+)"])
def test_a_pattern_that_an_old_python_gets_wrong_is_noticed(pattern):
    assert repeats_a_plain_group(_parser.parse(pattern))


@pytest.mark.parametrize("pattern", ["(?>ab)*+", "[ab]++", "(?:ab)*"])
def test_a_sound_pattern_passes(pattern):
    assert not repeats_a_plain_group(_parser.parse(pattern))
