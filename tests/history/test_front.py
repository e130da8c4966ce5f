from datetime import date, timedelta
from itertools import pairwise

import pytest
import shapely

from histwar.geo.places import locate
from histwar.geo.projection import to_km
from histwar.history.days import days_between, history_rows, timelines
from histwar.history.front import front_on


def holders(campaign, towns, day):
    return {town: campaign.holder(*locate(town), date=f"1914-{day}") for town in towns.split(",")}


@pytest.mark.parametrize(
    ("day", "holder", "towns"),
    [
        ("08-02", "neutral", "Brussels,Liège,Maastricht,Zürich,London"),
        ("08-02", "german", "Luxembourg,Metz,Mulhouse,Eupen"),
        ("08-19", "entente", "Brussels,Namur,Mulhouse,Sarrebourg,Château-Salins"),
        ("09-01", "entente", "Maubeuge,Antwerp,Ghent,Reims,Verdun,Paris"),
        ("09-05", "german", "Amiens,Senlis,Coulommiers,Reims,Châlons-sur-Marne,Lunéville"),
        ("09-08", "entente", "Paris,Provins,Troyes,Bar-le-Duc,Verdun,Nancy,Épinal,Calais"),
        ("09-20", "entente", "Amiens,Compiègne,Reims,Saint-Mihiel,Lunéville,Antwerp,Lille"),
        # The settled line: each of these towns is within about 5 km of it.
        (
            "11-22",
            "entente",
            "Nieuport,Pervyse,Ypres,Zonnebeke,Kemmel,Armentières,Arras,Albert,Soissons,Reims,"
            "Souain,Pont-à-Mousson,Thann",
        ),
        (
            "11-22",
            "german",
            "Dixmude,Passchendaele,Gheluvelt,Messines,La Bassée,Vimy,Chaulnes,Roye,Lassigny,"
            "Vailly-sur-Aisne,Craonne,Varennes,Étain,Saint-Mihiel,Munster,Cernay,Altkirch",
        ),
        ("11-22", "neutral", "Maastricht,Flushing,Zürich"),
    ],
)
def test_towns_are_on_the_right_side(campaign, day, holder, towns):
    assert holders(campaign, towns, day) == dict.fromkeys(towns.split(","), holder)


@pytest.mark.parametrize("row", history_rows("town_dates"), ids=lambda row: row["town"])
def test_a_town_changes_hands_within_two_days_of_the_date_in_a_published_source(campaign, row):
    given = date.fromisoformat(row["date"])
    place = locate(row["town"])
    days = days_between(given - timedelta(3), given + timedelta(2))
    german = [campaign.holder(*place, day) == "german" for day in days]
    taken = row["change"] == "taken"
    assert (not taken, taken) in pairwise(german)


def test_every_day_has_one_unbroken_line_between_paris_and_cologne(campaign):
    for day in days_between():
        assert front_on(day).line.is_simple, day
        assert campaign.holder(*locate("Paris"), day) == "entente", day
        assert campaign.holder(*locate("Cologne"), day) == "german", day
        assert campaign.front(day).is_valid.all(), day


def test_a_town_marked_as_held_in_a_dated_line_is_held_on_that_date():
    for row in history_rows("fronts"):
        front = front_on(date.fromisoformat(row["date"]))
        for item in row["places"].split(";"):
            if item[:1] in ("+", "-"):
                inside = shapely.contains_xy(front.ground["german"], *to_km(locate(item[1:])))
                assert inside == (item[0] == "+"), (row["date"], item)


def test_lines_are_at_most_two_days_apart_wherever_the_front_moves_7_km():
    def line(row):
        places = [item.lstrip("+-") for item in row["places"].split(";") if item != "~"]
        return shapely.LineString(to_km([locate(place) for place in places]))

    for sector, timeline in timelines("fronts", "sector").items():
        for (day, row), (later_day, later) in pairwise(
            zip(timeline.dates, timeline.rows, strict=True)
        ):
            if later_day - day > timedelta(2) and later["places"]:
                assert shapely.hausdorff_distance(line(row), line(later)) < 7, (sector, day)


def test_a_day_between_two_lines_lies_between_them():
    antwerp = shapely.Point(to_km(locate("Antwerp")))
    gaps = [front_on(date(1914, 10, day)).line.distance(antwerp) for day in (4, 5, 6)]
    assert gaps[0] > gaps[1] > gaps[2]


def test_a_besieged_fortress_is_a_pocket_until_it_falls(campaign):
    front = campaign.front("1914-09-05")
    assert front.name[front.kind == "pocket"].tolist() == ["Maubeuge"]
    assert holders(campaign, "Maubeuge,Avesnes", "09-05") == {
        "Maubeuge": "entente",
        "Avesnes": "german",
    }
    assert holders(campaign, "Maubeuge", "09-08") == {"Maubeuge": "german"}


def test_the_flank_is_open_until_the_armies_reach_the_sea(campaign):
    assert "open flank" in set(campaign.front("1914-09-20").kind)
    assert holders(campaign, "Péronne", "09-20") == {"Péronne": "contested"}
    assert set(campaign.front("1914-10-25").kind) == {"front"}


def test_a_port_is_held_though_it_lies_on_the_waters_edge(campaign):
    assert campaign.holder(lon=1.85, lat=50.98, date="1914-10-20") == "entente"
    assert campaign.holder(lon=2.0, lat=51.6, date="1914-10-20") == "neutral"
