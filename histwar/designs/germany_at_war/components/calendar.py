"""1.2: four turns of a month, as far as the history goes."""

from datetime import date

from histwar.engine.calendar import Calendar

# From 2 August to 22 November.
CALENDAR = Calendar(date(1914, 8, 2), [30, 30, 31, 22])
# Ours: a fresh leader can be activated three times in a month.
ACTIVATION_DAYS = 10
# The armies could not march until their trains had brought them up.
MOBILISED = date(1914, 8, 12)
