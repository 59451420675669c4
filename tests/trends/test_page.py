from dataclasses import replace

import pytest

from dialog_topic.reports import trends_page
from dialog_topic.trending.timeline import observed, summarise

WEEKS = [{}, {}, {"billing": 70, "parcel": 12}, {"parcel": 5}]


def render(shop, dialogues, by="week", scenario=None):
    with observed(shop.model, dialogues, by) as spool:
        return trends_page.render(scenario or shop.model.scenario, list(summarise(shop.model, spool, by)), by, spool)


def listed(page):
    return {text.split(" · ")[0] for text in page.locator("#opened summary .small").all_inner_texts()}


def test_a_bar_opens_its_dialogues_and_the_keys_move_through_the_weeks(shop, visit):
    page = visit(render(shop, shop.weeks(*WEEKS)))
    page.locator("#subjects .bars a").first.click()
    page.wait_for_selector("#opened[open]")
    assert listed(page) == {f"parcel-2-{n}" for n in range(12)}
    page.keyboard.press("ArrowRight")
    assert listed(page) == {f"parcel-3-{n}" for n in range(5)}
    page.reload()
    assert len(listed(page)) == 5
    page.keyboard.press("Escape")
    page.wait_for_function("() => !location.hash.includes('series')")


def test_a_rise_is_marked_and_leads_to_all_its_dialogues(shop, visit):
    page = visit(render(shop, shop.weeks(*WEEKS)))
    assert "70 dialogues · 57% · Rise" in page.locator("#topics figure").first.locator("a.rise").text_content()
    page.locator("#changes tr", has_text="Rise").get_by_text("billing").click()
    page.get_by_text("Show more").click()
    assert listed(page) == {f"billing-2-{n}" for n in range(70)}


def test_of_a_large_input_every_bar_has_a_sample_and_says_so(shop, visit, monkeypatch):
    monkeypatch.setattr(trends_page, "DIALOGUES", 48)
    page = visit(render(shop, shop.weeks(*WEEKS)))
    page.locator("#topics figure", has_text="hours").locator("a").first.click()
    page.wait_for_selector("#opened[open]")
    assert "A sample of 3 of 20 dialogues" in page.inner_text("#opened .top")


@pytest.mark.parametrize("by", ["day", "week", "month"])
def test_it_fits_a_phone_in_japanese(shops, visit, by):
    page = visit(render(shops["ja"], shops["ja"].weeks(*WEEKS), by), locale="ja-JP", width=390)
    assert page.inner_text("h1").strip() == "話題の推移"
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_markup_stays_text(shop, visit, markup):
    lost = [shop.chat(f"The courier lost my parcel {markup}", "2025-01-20", markup) for _ in range(9)]
    scenario = shop.model.scenario
    topics = {id: replace(topic, title=markup) for id, topic in scenario.topics.items()}
    page = visit(render(shop, shop.weeks({}, {}, {}) + lost, scenario=replace(scenario, name=markup, topics=topics)))
    page.locator("#subjects .bars a").click()
    page.wait_for_selector("#opened[open]")
    assert markup in page.inner_text("#opened")
    assert page.locator(".injected").count() == 0
