"""The master's switch between opening, attack and checkmate."""

import pytest


@pytest.mark.parametrize(
    ("position", "mode"),
    [
        ("1. e4", "opening"),
        ("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 5. Nc3 d6 6. d3 a6 7. Bg5 h6", "opening"),
        ("r2q1rk1/ppp2ppp/2npbn2/2b1p3/2B1P3/2NPBN2/PPP2PPP/R2Q1RK1 w - - 0 1", "attack"),
        ("1. f3 e5 2. g4", "checkmate"),
        ("r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 30", "checkmate"),  # Rd8+ and mate
        ("r5k1/5pp1/7p/8/8/8/3R1PPP/3R2K1 w - - 0 30", "attack"),
        ("8/8/8/4k3/8/8/8/R3K3 w - - 0 60", "checkmate"),
        ("8/8/8/4k3/8/8/8/R3K3 b - - 0 60", "attack"),
        ("8/8/5n2/4k3/8/8/8/3QK3 w - - 0 60", "checkmate"),
        ("8/8/5n2/4k3/8/8/8/R3K3 w - - 0 60", "attack"),
        ("8/8/8/4k3/8/8/8/1NB1K3 w - - 0 60", "checkmate"),
        ("8/8/8/4k3/8/8/8/2B1KB2 w - - 0 60", "checkmate"),
        ("8/8/4k3/8/8/8/P7/B1B1K3 w - - 0 60", "attack"),
        ("8/8/8/4k3/8/8/8/1N2K1N1 w - - 0 60", "attack"),
    ],
)
def test_the_mode_fits_the_position(expert, position, mode):
    assert expert.advise(position, search=False).mode == mode
