"""What components are tried on: a small, easy corpus in both languages, and text that tends to break things."""

from collections.abc import Sequence
from itertools import permutations

from dialog_topic.core.dialogue import Parsed, Role
from dialog_topic.core.limits import UTTERANCE_CHARACTERS
from dialog_topic.language.acts import analyse, in_sequence
from dialog_topic.plugin.registry import registry
from dialog_topic.scenario.corpus import Corpus, Labelled
from dialog_topic.scenario.scenario import Scenario, Topic

EXAMPLES = {
    "price": ("料金はいくらですか", "料金は一泊八千円です", "What is the price?", "The price is ninety dollars"),
    "parking": ("駐車場はありますか", "駐車場は地下にあります", "Is there parking?", "Parking is underground"),
    "breakfast": ("朝食は何時ですか", "朝食は七時からです", "When is breakfast?", "Breakfast starts at seven"),
}
TOPICS = len(EXAMPLES)
TEXTS = [text for texts in EXAMPLES.values() for text in texts]
AWKWARD = [
    "",
    " \n\t",
    "?!",
    "a\0b",
    "壊れた\ud800文字",
    "👩‍👩‍👧",
    "ｶﾞｲﾄﾞ ＡＢＣ",
    "㍿" * 9,
    "長い" * (UTTERANCE_CHARACTERS // 2),
]
ROLES: tuple[Role, Role] = ("user", "agent")


def parse(texts: Sequence[str], *, spoken: bool = False, encoder: str | None = None) -> list[Parsed]:
    """Utterances as components see them. If `spoken`, the user and the agent take turns."""
    tokenizer = registry().get("tokenizer", "default")()
    name, _, option = (encoder or "").partition(":")
    vectors = registry().get("encoder", name)(option or None, TEXTS).encode(texts) if name else [None] * len(texts)
    roles = [ROLES[n % 2] if spoken else None for n in range(len(texts))]
    return in_sequence(
        analyse(text, tokenizer.tokenize(text), role, role, v) for text, role, v in zip(texts, roles, vectors)
    )


def corpus(encoder: str | None = None) -> Corpus:
    """Examples of each topic, and a labelled dialogue for each order of the topics."""
    said = [parse(texts, spoken=True, encoder=encoder) for texts in EXAMPLES.values()]
    dialogues = [
        Labelled([u for topic in order for u in said[topic]], [topic for topic in order for _ in said[topic]])
        for order in permutations(range(TOPICS))
    ]
    return Corpus(
        Scenario({name: Topic(examples=texts) for name, texts in EXAMPLES.items()}, encoder=encoder),
        [parse(texts, encoder=encoder) for texts in EXAMPLES.values()],
        [parse([name], encoder=encoder) for name in EXAMPLES],
        dialogues,
    )
