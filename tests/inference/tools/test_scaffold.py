"""`create_domain`."""

import pytest

from inference import create_domain
from kb.errors import UsageError


@pytest.mark.parametrize("name", [3, None, b"lending"])
def test_a_name_is_text_or_a_path(name):
    with pytest.raises(UsageError, match="text or a path"):
        create_domain(name)
