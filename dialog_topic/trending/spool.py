"""Observations set aside by period, so that the input may come in any order and be of any size."""

import pickle
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO

from dialog_topic.core.errors import DialogTopicError
from dialog_topic.trending.observation import Observation

IN_MEMORY = 32 * 2**20  # bytes; the rest goes to a file that has no name, and vanishes with the process


class Spool:
    """Memory holds two numbers a dialogue. A dialogue goes by its place in the input."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._offsets = file, array("q")
        self.periods: defaultdict[date, array[int]] = defaultdict(lambda: array("q"))
        """The places in each period that has any."""

    def add(self, place: int, period: date, observation: Observation) -> None:
        self._offsets.extend([-1] * (place + 1 - len(self._offsets)))
        self._offsets[place] = self._file.tell()
        self.periods[period].append(place)
        try:
            pickle.dump(observation, self._file)
        except OSError as error:
            raise DialogTopicError(f"{gettempdir()}: {error.strerror}; set TMPDIR to a folder with room") from None

    def __getitem__(self, place: int) -> Observation:
        self._file.seek(self._offsets[place])
        observation: Observation = pickle.load(self._file)
        return observation


@contextmanager
def spooled(observations: Iterable[tuple[int, date, Observation]]) -> Iterator[Spool]:
    with SpooledTemporaryFile(IN_MEMORY) as file:
        spool = Spool(file)
        for each in observations:
            spool.add(*each)
        yield spool
