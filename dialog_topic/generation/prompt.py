"""The prompt. It is made of the scenario's name and topics, and nothing else is ever sent."""

import re
from collections.abc import Iterator, Sequence

from dialog_topic.generation.briefs import Brief
from dialog_topic.scenario.masking import masked_text
from dialog_topic.scenario.scenario import Scenario

MARK = "[model-written]"
EXAMPLES = 5  # shown for each topic: more draws its edges better, in a longer prompt
KEYWORDS = 10
ALL_TOPICS = 50  # up to this many are all described; of more, only those that the briefs name

TEMPLATE = """\
Write {count} realistic dialogues between a user and an agent{about}, in {language}.
They will train a classifier to tell, at every utterance, which topic is being talked about.

# Topics

{topics}

# Dialogues

{briefs}

# Rules

- Give each dialogue its listed topics in a natural order, with any others from the list above that it needs.
- Stay on most topics for 2 to 6 utterances: follow-up questions, short answers, details.
- Don't copy the examples. Use other words, synonyms and concrete details, and word each topic differently every time.
- Vary how dialogues open and end. Many real ones have no greeting or goodbye.
- Whenever the topic changes, put a [topic: …] line before the utterance that changes it. Spell the id exactly as above,
  and invent none. Put an empty [topic:] before talk that belongs to no topic.
- Start each utterance with "user:" or "agent:", on one line. Invent any names and numbers.
- Start each dialogue with the line {mark}, and end it with the line ---.
- Answer in one code block. If you run out of room, stop after a whole dialogue.

# Layout

```text
{mark}
[topic: {first}]
user: …
agent: …
[topic: {last}]
user: …
agent: …
user: …
---
```
"""


def prompt(scenario: Scenario, briefs: Sequence[Brief]) -> str:
    """Asks for a dialogue for each brief."""
    briefed = {name for brief in briefs for name in brief.topics}
    shown = [name for name in scenario.topics if name in briefed or len(scenario.topics) <= ALL_TOPICS]
    topics = "\n".join(one_line(line) for name in shown for line in _described(scenario, name, shown))
    wanted = (f"{n}. Topics: {', '.join(b.topics)}. The user {b.style}; {b.opening}." for n, b in enumerate(briefs, 1))
    return TEMPLATE.format(
        count=len(briefs),
        about=f' for "{one_line(scenario.name)}"' if scenario.name else "",
        language="Japanese" if re.search("[ぁ-ヺ一-鿿]", topics) else "the language of the topics below",
        topics=topics,
        briefs="\n".join(map(one_line, wanted)),
        mark=MARK,
        first=briefs[0].topics[0],
        last=briefs[0].topics[-1],
    )


def _described(scenario: Scenario, name: str, shown: Sequence[str]) -> Iterator[str]:
    topic = scenario.topics[name]
    yield f"## {name}"
    facts = {
        "Title": topic.title,
        "Keywords": ", ".join(topic.keywords[:KEYWORDS]),
        "Brought up by": "the agent, who is not allowed to say it" if topic.forbidden else topic.role,
        "Usually followed by": ", ".join(after for after in topic.next if after in shown),
    }
    yield from (f"{heading}: {fact}" for heading, fact in facts.items() if fact)
    # Examples are often pasted from logs.
    yield from (f'- "{masked_text(scenario, example)}"' for example in topic.examples[:EXAMPLES])


def one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
