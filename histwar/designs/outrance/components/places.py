"""Hexes that the rules name. Those that the rulebook does not print are said to be ours."""

PARIS = "16.36"
ROUEN = "09.25"
AMIENS = "22.23"
CREIL = "20.32"
BRUSSELS = "48.20"
ANTWERP = "52.16"
ANTWERP_SOUTH = "51.17"
ANTWERP_WEST = "51.16"
OSTEND = "37.10"
NIEUPORT = "35.11"
DUNKIRK = "31.11"
LE_HAVRE = "01.21"
VERDUN = "47.45"
LONGWY = "53.42"
MANONVILLER = "55.57"
LIEGE = "58.28"
SEINE_AND_OISE = "14.33"
SAINT_NAZAIRE = ("02.36", "02.46")
MULHOUSE = ("55.70", "56.69", "56.70")
LORRAINE_TOWNS = ("53.56", "55.59", "55.62")
# 3.5.5: an attack from the first into the second crosses no river.
IGES = ("46.36", "46.37")
# 22.5 and 17.1.1: how far some depots may be from which hexes.
ALSACE_DEPOT = (6, ("48.70", "50.68", "55.70"))
ANTWERP_DEPOT = (5, (ANTWERP,))
NEW_DEPOTS = {"de-falkenhausen": (5, ("65.62",)), "de-strantz": (5, ("54.49",))}
BRUSSELS_TO_LIEGE = ("49.21", LIEGE)
ABANCOURT_TO_ABBEVILLE = ("16.24", "16.18", "20.19")
ABBEVILLE_TO_SAINT_OMER = ("20.19", "28.13")
GERMAN_BOTTLENECKS = ("54.40", "59.29", "51.28")
NAMUR_BOTTLENECK = "51.28"
LIEGE_BOTTLENECK = "59.29"
FRENCH_BOTTLENECKS = ("08.25", "15.34", "16.18")
DENDER_LINE = ("48.17", "46.17", "41.21", "39.22")
# 27.8 and 27.8.1. Each item is one objective's hexes.
OBJECTIVES = (
    "37.10",
    "34.14",
    "35.18 34.18",
    "28.15",
    "31.11",
    "26.09",
    "22.11",
    "20.19",
    "22.23",
    "26.24",
    "29.21 30.21",
    "33.24",
    "32.28",
    "24.31",
    "20.31",
    "22.37",
    "27.38",
    "29.34",
    "33.33",
    "40.29",
    "44.35",
    "43.41",
    "34.38 35.38 35.39",
    "33.41",
    "36.43",
    "37.47",
    "42.48",
    "46.49",
    "59.60",
    "55.68",
)
SPECIAL_CITIES = ("52.16", "08.25 09.25", "28.50 29.50", "51.54")

# The rest are ours.
PORTS = (LE_HAVRE, "12.19", "22.11", "26.09", DUNKIRK, OSTEND, "41.10")
# Where the French railways run off the board, besides its western edge.
SOUTHERN_EXITS = ("05.47", "30.65", "40.70")
INUNDATION = (("35.11", "36.10"), ("35.11", "36.11"), ("35.12", "36.11"), ("35.12", "36.12"))
# Hexes inside a ring of fortresses.
CAMP_INTERIORS = {
    "Paris": ("16.36", "16.35", "16.37", "15.36", "15.37", "17.36", "17.37", "17.38"),
    "Antwerp": ("52.16", "51.16", "51.17", "51.18", "52.17", "53.16", "53.17"),
}
PARIS_DISTRICTS = {
    "Paris Central": ("16.36",),
    "Paris Nord": ("15.35", "16.34", "16.35"),
    "Paris NE": ("17.35", "17.36", "18.35"),
    "Paris Est": ("17.37", "18.36", "18.37", "18.38"),
    "Paris Sud": ("16.37", "16.38", "17.38", "17.39", "15.38"),
    "Paris Ouest": ("14.35", "14.36", "14.37", "15.36", "15.37"),
}
