"""Working widgets without a browser."""

from unittest import mock
from xml.etree import ElementTree

import ipywidgets


def everything_in(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from everything_in(child)


def text_of(widget):
    return " ".join(w.value for w in everything_in(widget) if isinstance(w, ipywidgets.HTML))


def words_in(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return " ".join("".join(text.itertext()) for text in texts)


def saved_map(campaign_map):
    """The words in the picture that its SVG button gives."""
    with mock.patch.object(campaign_map._downloader, "download") as download:
        campaign_map.savers[1].click()
    return words_in(download.call_args.args[2])


def find(widget, name):
    return next(w for w in everything_in(widget) if getattr(w, "description", "").startswith(name))


def press(widget, name):
    find(widget, name).click()
