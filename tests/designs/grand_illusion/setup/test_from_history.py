import histwar


def staged(day):
    return histwar.new_game("grand-illusion", seed=1, start=day)


def test_on_5_september_the_right_wing_lives_on_emergency_supply_past_a_besieged_maubeuge():
    game = staged("1914-09-05")
    assert "besieged" in next(p.status for p in game.view("both").pieces if p.id == "fort-maubeuge")
    assert next(trace.rule for trace in game.supply("german") if trace.piece == "de-III") == "8.4.3"


def test_the_withdrawals_and_the_trenches_come_when_they_did():
    august, october = (staged(day).view("both") for day in ("1914-08-22", "1914-10-20"))
    assert [view.tracks["German withdrawal"] for view in (august, october)] == [
        "not yet",
        "on turn 5",
    ]
    assert (august.zones["Trenches"], len(october.zones["Trenches"]) > 10) == (("86",), True)
    assert next(p.cell for p in october.pieces if p.id == "fort-antwerp") is None


def test_corps_that_really_went_east_are_not_asked_for_again():
    game = staged("1914-08-30")
    while game.view("both").phase.endswith("reinforcement"):
        assert game.view("both").prompt.rule != "7.3"
        game.apply(game.legal_actions()[0])
    assert next(p.status for p in game.view("both").pieces if p.id == "de-XI") == (
        "out of the game",
    )
