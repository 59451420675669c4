"""Rises and falls that exceed chance: Fisher's exact test against the periods before, with Bonferroni's correction."""

from collections.abc import Iterator, Sequence

import numpy as np

from dialog_topic.trending.result import Change
from dialog_topic.trending.tally import Tally

FALSE_ALARMS = 0.05  # the share of steady periods in which any change is reported: higher finds smaller ones
LEAST_RATIO = 1.1  # of the two shares; in large logs, smaller changes exceed chance and still interest nobody


def changes(topics: Sequence[str], now: Tally, before: Sequence[Tally]) -> Iterator[Change]:
    """For each topic, and for going off script. The surest come first."""
    from scipy.stats import hypergeom

    series = [*topics, None]
    counts = np.array([[period.topics[topic] for topic in series] for period in [*before, now]])  # (periods, series)
    sizes = np.array([period.dialogues for period in [*before, now]])
    shares, usual = counts[-1] / sizes[-1], counts[:-1].sum(axis=0) / sizes[:-1].sum()

    # Where periods differ more than sampling explains, as weekdays and weekends do, each dialogue counts for less.
    expected = np.outer(sizes[:-1], usual)
    pearson = ((counts[:-1] - expected) ** 2 / (expected * (1 - usual) + 1e-9)).sum(axis=0)
    dispersion = np.maximum(1, pearson / max(1, len(before) - 1))
    table = [counts[-1], sizes[-1] - counts[-1], counts[:-1].sum(axis=0), sizes[:-1].sum() - counts[:-1].sum(axis=0)]
    having, lacking, had, lacked = np.rint(table / dispersion).astype(int)

    null = having + lacking + had + lacked, having + had, having + lacking
    p = 2 * np.minimum(hypergeom.cdf(having, *null), hypergeom.sf(having - 1, *null))
    for n in np.argsort(p, kind="stable"):
        if p[n] * len(series) <= FALSE_ALARMS and max(shares[n], usual[n]) >= LEAST_RATIO * min(shares[n], usual[n]):
            yield Change(series[n], float(shares[n]), float(usual[n]))
