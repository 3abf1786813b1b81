import json

import pytest

from fracas.errors import BadInputError
from fracas.games import GAMES
from fracas.session import file
from fracas.session.session import Session
from support.evenings import example


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("joined", [0, 1])
def test_a_session_whose_next_id_is_taken_is_refused_on_opening(game, joined):
    document = json.loads(file.encode(Session(example(game))))
    document["encounters"][0]["start"]["joined"] = joined
    with pytest.raises(BadInputError, match="more fighters than it says have joined"):
        file.decode(json.dumps(document).encode())
