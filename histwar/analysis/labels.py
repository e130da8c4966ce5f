"""What a saved picture or table shows, so that it can be read away from its page."""

from dataclasses import asdict, dataclass

import pandas as pd


@dataclass(frozen=True)
class Label:
    title: str
    game: str
    dates: str
    question: str
    # What the table's columns mean.
    key: str

    def on(self, table: pd.DataFrame) -> pd.DataFrame:
        """As columns, since any program can read those and few can skip a heading."""
        return table.assign(**asdict(self))

    @property
    def heading(self) -> str:
        """For a picture, which has a key of its own. The first line is the title."""
        return f"{self.title}\n{self.game}. {self.dates}.\n{self.question}"
