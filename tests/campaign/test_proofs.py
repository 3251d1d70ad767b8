"""`bamf check --deep` has nothing to say of any level of the campaign, at any stage of its lockdown."""

import pytest
from helpers.effort import is_thorough
from helpers.support import bamf

from bamf.level.files import campaign_names


@pytest.mark.skipif(not is_thorough(), reason="long searches, which only the thorough profile makes")
@pytest.mark.parametrize("name", campaign_names())
def test_the_deep_check_is_clean(name):
    result = bamf("check", "--deep", "--seconds", 600, name)
    assert result.exit_code == 0
    assert result.output.splitlines() == [f"{name}: ok"]
