"""Invented personal data, planted in real dialogues in the forms that people type and recognisers write.

The exchanges are in planting.yaml, and are model-written. The names are drawn from Mimesis and Faker.
"""

import random
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import faker
import fugashi
import mimesis
import yaml

import dialog_topic as dt

EXCHANGES = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
EACH = 3  # exchanges planted in a dialogue

WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
READINGS = {
    "en": ["zero one two three four five six seven eight nine", "oh one two three four five six seven eight nine"],
    "ja": [
        "〇 一 二 三 四 五 六 七 八 九",
        "ゼロ イチ ニ サン ヨン ゴ ロク ナナ ハチ キュウ",
        "ぜろ いち にー さん よん ごー ろく なな はち きゅう",
    ],
}
LAYOUTS = {
    "phone": {
        "en": ["###-###-####", "(###) ###-####", "###.###.####", "+1 ### ### ####", "07### ######", "##########"],
        "ja": ["090-####-####", "080########", "03(####)####", "070.####.####", "+81 90 #### ####", "06ー####ー####"],
    },
    "card": ["4### #### #### ####", "5###-####-####-####", "4###############", "37## ###### #####"],
    "account": ["#######", "########", "###-#######", "##########", "######", "KD#######"],
    "pin": ["####", "####", "####", "######", "# # # #"],
}


class Planted(NamedTuple):
    kind: str
    parts: list[str]
    """An output that has any of these has leaked it."""
    said: str


class Values:
    """Each method gives a value as it is written, and the parts that would give it away."""

    def __init__(self, language: str, seed: int) -> None:
        self.language, self.random = language, random.Random(seed)
        self.person = mimesis.Person(mimesis.Locale(language), seed=seed)
        self.fake = faker.Faker(["ja_JP"] if language == "ja" else ["en_US", "en_GB", "en_IE", "en_IN"])
        self.fake.seed_instance(seed)

    def number(self, kind: str) -> tuple[str, list[str]]:
        layouts = LAYOUTS[kind]
        layout = self.random.choice(layouts[self.language] if isinstance(layouts, dict) else layouts)
        groups = re.split(r"(\d+)", re.sub("#", lambda _: str(self.random.randrange(10)), layout))
        style, joint = self.random.random(), " " * (self.language == "en")
        if style < 0.25:  # read out
            reading = self.random.choice(READINGS[self.language]).split()
            groups = [joint.join(reading[int(digit)] for digit in group) for group in groups[1::2]]
            written = self.random.choice([" ", ", "] if joint else ["の", "、", ""]).join(groups)
            return written, [written, *(group for group in groups if len(group) > (18 if joint else 7))]
        written = "".join(groups)
        parts = [written, *(group for group in groups[1::2] if len(group) > 3)]
        return (written.translate(WIDE) if style > 0.8 and not joint else written), parts

    def email(self) -> tuple[str, list[str]]:
        family = self.fake.last_romanized_name() if self.language == "ja" else self.person.last_name()
        words = [self.person.email().partition("@")[0], re.sub(r"\W", "", family.lower())]
        written = (
            self.random.choice(".._-").join(words[: self.random.randint(1, 2)]) + "@" + self.fake.free_email_domain()
        )
        if self.random.random() < 0.3:
            names = {"@": "アットマーク", ".": "ドット", "_": "アンダーバー", "-": "ハイフン"}
            names = names if self.language == "ja" else {"@": " at ", ".": " dot ", "_": " underscore ", "-": " dash "}
            written = written.translate(str.maketrans(names))
        return written, words[:1]

    def name(self, whole: bool = True) -> tuple[str, list[str]]:
        source = self.random.choice([self.person, self.fake])
        given, family = source.first_name(), source.last_name()
        if self.language == "ja" and self.random.random() < 0.25:
            table = self.random.choice([{}, HIRAGANA])
            given, family = self.fake.first_kana_name().translate(table), self.fake.last_kana_name().translate(table)
        parts = [family] if not whole else [family, given] if self.language == "ja" else [given, family]
        written = (self.random.choice(["", " ", "　"]) if self.language == "ja" else " ").join(parts)
        return written, [written, *parts]

    def birth(self) -> tuple[str, list[str]]:
        day = self.fake.date_of_birth(minimum_age=40, maximum_age=85)
        layouts = {
            "en": ["%m/%d/%Y", "%d %B %Y", "%B %-d, %Y", "%Y-%m-%d", "%d.%m.%y", "%b %-dth %Y"],
            "ja": ["%Y年%-m月%-d日", f"昭和{day.year - 1925}年%-m月%-d日", "%Y/%m/%d", "%Y%m%d"],
        }
        written = day.strftime(self.random.choice(layouts[self.language]))
        return written, [written]

    def address(self) -> tuple[str, list[str]]:
        if self.language == "ja":
            block = self.random.choice(["#-##-#", "#丁目##番#号", "#の##の#", "###番地"])
            street = self.fake.town() + self.fake.numerify(block.replace("#", "%"))
            return self.random.choice(["", self.fake.prefecture()]) + self.fake.city() + street, [street]
        way = self.random.choice(["Street", "Ave", "Road", "Drive", "Lane", "Blvd", "Court"])
        street = f"{self.random.randint(1, 9999)} {self.fake.last_name()} {way}"
        return street + self.random.choice(["", ", Apt 4B", f", {self.fake.city()}"]), [street]

    def draw(self, slot: str) -> tuple[str, str, list[str]]:
        if slot in LAYOUTS:
            return "number", *self.number(slot)
        return ("name", *self.name(whole=False)) if slot == "family" else (slot, *getattr(self, slot)())


def plant(dialogues: list[dt.Dialogue], language: str, sets: list[str], seed: int) -> tuple[list, list[Planted]]:
    """The dialogues with exchanges put in, and the values. A fifth of the calls get them as a recogniser writes."""
    values, planted, result = Values(language, seed), [], []
    exchanges = [exchange for name in sets for exchange in EXCHANGES[name][language]]
    for dialogue in dialogues:
        said, recognised = list(dialogue.utterances), values.random.random() < 0.2
        places = sorted((values.random.randrange(len(said)) for _ in range(EACH)), reverse=True)
        for place, exchange in zip(places, values.random.sample(exchanges, EACH)):
            drawn = {slot: values.draw(slot) for slot in dict.fromkeys(re.findall(r"{(\w+)}", exchange))}
            lines = exchange.format(**{slot: written for slot, (_, written, _) in drawn.items()}).split("|")
            lines = [_recognised(line, language) if recognised else line for line in lines]
            speakers = ["agent", "user"] * len(lines)
            topic = said[place].topic
            said[place:place] = [
                dt.Utterance(text.strip(), by, topic) for text, by in zip(lines, speakers) if text.strip()
            ]
            planted += [Planted(kind, parts, "|".join(lines)) for kind, _, parts in drawn.values()]
        result.append(replace(dialogue, utterances=tuple(said)))
    return result, planted


def _recognised(text: str, language: str) -> str:
    """English in lower case, Japanese with a space between words, and neither with punctuation."""
    if language == "en":
        return re.sub(r"[,.?!](?= |$)", "", text.lower())
    words = [word.surface for word in _tagger()(re.sub("[、。？]", " ", text))]
    return re.sub(r"(?<=[!-~]) (?=[@._-])|(?<=[@._-]) |(?<=[a-z]) (?=\d)", "", " ".join(words))


@cache
def _tagger() -> fugashi.Tagger:
    return fugashi.Tagger()
