import random
from itertools import pairwise

import pytest

import dialog_topic as dt
from dialog_topic.discovery.result import Finding
from dialog_topic.reports.discovery_page import render

BOXES = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"


def tangle(size):
    chance, names = random.Random(size), [f"t{n}" for n in range(size)]
    topics = {
        name: dt.Topic("駐車場の料金" * chance.randint(1, 6), next=tuple(chance.sample(names, 3))) for name in names
    }
    moves = {tuple(chance.sample(names, 2)): chance.randint(1, 2000) for _ in range(8 * size)}
    findings = {name: Finding(chance.randint(1, 99_999), True, {}) for name in names}
    return dt.Discovery(dt.Scenario(topics), findings, moves, (), ())


@pytest.mark.parametrize("size", [6, 60, 200])
def test_titles_stay_legible_and_arrows_stay_on_the_chart(visit, size):
    page = visit(render(tangle(size)))
    (chart,) = page.locator(".chart svg").evaluate_all(BOXES)
    boxes, texts = page.locator(".box .ground").evaluate_all(BOXES), page.locator(".box text").evaluate_all(BOXES)
    assert len(boxes) == size
    assert all(above["bottom"] < below["top"] for above, below in pairwise(boxes))
    for box, title, figure in zip(boxes, texts[::2], texts[1::2]):
        assert box["left"] < title["left"] < title["right"] < figure["left"] < figure["right"] < box["right"]
        assert title["height"] >= 12
    arrows = page.locator(".chart g.arrow").evaluate_all(BOXES)
    assert arrows
    assert all(chart["left"] <= arrow["left"] and arrow["right"] <= chart["right"] for arrow in arrows)


def test_a_crowded_chart_says_what_it_hides_and_shows_it_topic_by_topic(visit):
    discovery = tangle(30)
    page = visit(render(discovery))
    pairs = {
        *discovery.moves,
        *((a, b) for a, topic in discovery.scenario.topics.items() for b in topic.next if a != b),
    }
    shown = page.locator(".chart g.arrow").count()
    assert f"{shown} of {len(pairs)} arrows" in page.locator(".flow .hint").inner_text()
    page.locator(".box").first.press("ArrowDown")
    page.keyboard.press("Enter")
    name = page.locator(".card:focus > .small bdi").inner_text()
    page.locator(".box").nth(1).hover()
    assert page.locator(".chart g.arrow").count() == sum(name in pair for pair in pairs)
