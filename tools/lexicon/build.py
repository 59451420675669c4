"""Builds the word lists by which masking tells an English name from an ordinary word.

    python tools/lexicon/build.py SCOWL CENSUS

SCOWL is the folder of word lists in Debian's package `scowl` (/usr/share/dict/scowl). CENSUS holds the 1990 US
Census's dist.all.last, dist.female.first and dist.male.first, which PyPI's package `names` also carries.
"""

import gzip
import json
import sys
from pathlib import Path

TARGET = Path(__file__).parents[2] / "dialog_topic/language/personal_data/lexicon.json.gz"

CHAT = """ok okay hi hey yeah yep yup nope nah um uh umm er erm hmm oh ah ha haha lol pls plz thx im ive dont cant wont
didnt doesnt isnt thats whats gonna wanna kinda wifi online app apps website login username atm id sir ma'am madam mr
mrs ms dr sms faq info promo"""


def words(scowl, *sizes):
    files = [file for size in sizes for kind in ("english", "american") for file in scowl.glob(f"{kind}-*.{size}")]
    return {word.lower() for file in files for word in file.read_text("latin-1").split() if word.isalpha()}


def names(file, common, ordinary, most):
    """The commonest names. One that is also a word must be commoner still, the more so the commoner the word."""
    ranked = [line.split()[0].lower() for line in file.read_text().splitlines()]
    return {
        name
        for rank, name in enumerate(ranked)
        if rank < (most // 30 if name in common else most // 6 if name in ordinary else most) and len(name) > 1
    }


def main(scowl, census):
    common = words(scowl, 10) - {"john"} | set(CHAT.split())
    ordinary = common | words(scowl, 20, 35) - {"john"}
    given = [names(census / f"dist.{sex}.first", common, ordinary, 6000) for sex in ("female", "male")]
    family = names(census / "dist.all.last", common, ordinary, 20_000)
    lists = {"common": common, "ordinary": ordinary, "given": given[0] | given[1], "family": family}
    text = json.dumps({name: " ".join(sorted(entries)) for name, entries in lists.items()})
    TARGET.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
