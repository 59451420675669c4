from dataclasses import replace

import pytest

import dialog_topic as dt
from dialog_topic.reports.discovery_page import render
from dialog_topic.scenario.bundled import bundled


@pytest.fixture(scope="module")
def found():
    return dt.discover(dt.read(bundled()["kyoto-guide"] / "corpus.txt"), topics=6)


def titles(page):
    return page.locator(".card:visible h2 bdi").all_inner_texts()


def test_each_topic_has_a_card_whose_examples_open_in_context(visit, found):
    page = visit(render(found))
    assert titles(page) == list(map(found.scenario.title, found.topics))
    example, place = next(iter(next(iter(found.topics.values())).places.items()))
    page.locator("summary").first.click()
    assert page.locator("details[open] .here > bdi").inner_text() == example
    assert found.dialogues[place.dialogue].id in page.locator("details[open]").inner_text()


def test_a_search_is_kept_by_reload_and_undone_by_back(visit, found):
    page = visit(render(found))
    name, topic = list(found.scenario.topics.items())[-1]
    page.keyboard.press("/")
    page.keyboard.insert_text(f"{topic.keywords[0]} {topic.examples[0]}")
    page.reload()
    assert titles(page) == [found.scenario.title(name)]
    page.go_back()
    assert (page.get_by_role("searchbox").input_value(), len(titles(page))) == ("", len(found.topics))


@pytest.mark.parametrize(("locale", "heading"), [("ja", "見つかったトピック"), ("fr", "Discovered topics")])
def test_it_fits_a_phone_in_either_language(visit, found, locale, heading):
    page = visit(render(found), locale, 390)
    assert page.locator("h1").inner_text().strip() == heading
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_markup_stays_text(visit, found, markup):
    topics = {name: dt.Topic(markup, (markup,), (markup,)) for name in found.topics}
    page = visit(render(replace(found, scenario=dt.Scenario(topics, markup))))
    for place in ["h1", ".card h2", ".chips", ".example", ".box title"]:
        assert markup in page.locator(place).first.text_content()
    assert page.locator(".injected").count() == 0
