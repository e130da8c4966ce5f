"""The example of 7.4 and 7.5, played through the public names."""

import pytest

import histwar
from histwar import Action

# In the order of the icons, as far as the example needs.
GERMAN_SET_UP = (
    "de-IX de-IVR de-IXR de-II de-III de-IIIR de-guard de-VII de-X de-guard-r de-VIIR de-XI"
)


def do(game, kind, piece=None, cell=None):
    game.apply(Action(kind, piece, cell))


def move(game, piece, cell):
    do(game, "select", piece)
    do(game, "move", cell=cell)
    if Action("halt") in game.legal_actions():
        do(game, "halt")


def pieces(game, viewer="both"):
    return {piece.id: piece for piece in game.view(viewer).pieces}


def fight(game, cell):
    before = len(game.log("both"))
    if Action("target", cell=cell) in game.legal_actions():
        do(game, "target", cell=cell)
    do(game, "attack")
    while game.legal_actions()[0].kind in ("stand", "take-hits"):
        game.apply(game.legal_actions()[0])
    return " ".join(event.text for event in game.log("both")[before:])


@pytest.fixture
def game():
    """At the end of the German movement."""
    options = {"german_free_set_up": True, "entente_free_set_up": True}
    game = histwar.new_game("germany-at-war", seed=1, options=options)
    while Action("place", "be-3") not in game.legal_actions():
        game.apply(game.legal_actions()[1])
    for block in ("be-3", "be-4", None, *GERMAN_SET_UP.split(), None):
        do(game, "place" if block else "place-all", block)
    do(game, "surprise")
    for army, cell in (("1st", "32"), ("2nd", "32"), ("3rd", "33")):
        move(game, f"de-{army}-leader", cell)
        do(game, "activate", f"de-{army}-leader")
    do(game, "end-phase")
    for cell, blocks in {
        "35": "de-XI de-cav1",
        "34": "de-VII de-X de-guard-r de-VIIR",
        "20": "de-cav2",
        "21": "de-II de-III de-IIIR",
        "10": "de-guard",
    }.items():
        for block in blocks.split():
            move(game, block, cell)
    return game


def test_7_4_example_three_blue_and_two_green_infantry_are_out_of_range(game):
    stranded = [p for p in pieces(game).values() if p.cell in ("12", "38") and p.symbol != "fort"]
    assert sorted(piece.band for piece in stranded) == ["blue"] * 3 + ["green"] * 2
    assert {game.why_not(Action("select", piece.id)).rule for piece in stranded} == {"7.3.1.5"}


def test_7_5_example_liege_namur_and_sedan(game):
    do(game, "end-phase")

    liege = fight(game, "21")
    assert "15 against 9 is a decisive victory for the attackers" in liege
    assert "The attackers take 1 hit and the defenders 4" in liege
    after = pieces(game)
    assert [after[name].factors for name in ("de-II", "de-III", "de-IIIR")] == ["5", "5", "4"]
    assert (after["be-3"].status, after["garrison-21"].cell) == (("eliminated",), None)
    assert game.view("both").tracks["German valour"] == "1 of 10"
    assert "de-II" not in pieces(game, "entente")

    namur = fight(game, "20")
    assert "11 against 9 is a marginal victory for the attackers" in namur
    assert "The attackers take 1 hit and the defenders 2" in namur
    after = pieces(game)
    assert (after["be-4"].factors, after["de-cav2"].factors) == ("2", "4")
    assert game.view("both").control["20"] == "entente"
    assert "de-cav2" in pieces(game, "entente")
    assert "be-4" not in pieces(game, "german")

    sedan = fight(game, "35")
    assert "21 against 4 is a brilliant victory for the attackers" in sedan
    after = pieces(game)
    assert {piece.id: piece.factors for piece in after.values() if piece.cell == "35"} == {
        "de-XI": "5",
        "de-cav1": "3",
    }
    assert "de-XI" not in pieces(game, "entente")
    assert (game.to_move, game.view("both").tracks["Entente blocks lost"]) == ("entente", "3 of 20")
