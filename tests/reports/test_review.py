import random
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

import pytest
import yaml

import dialog_topic as dt
from dialog_topic.discovery.result import Finding, Place
from dialog_topic.reports.review import flow_order, render
from dialog_topic.scenario.bundled import bundled

OWN = """\
# Our script.
name: school
speakers: {agent: [A], user: [B]}
topics:
  # Always first.
  greeting:   # the id
    title: 挨拶
    examples:
      - もしもし   # the commonest
      - "お電話 #1 です"
      - |
        長い挨拶
        # not a comment
    keywords: [もしもし, 申します]
    next: [offer, fees]  # likely moves
    required: yes

  offer: {title: 案内, examples: [体験はいかがですか], next: fees, requires: [greeting]}
  fees:
      examples: [料金は三千円です, おいくらですか]
      by: agent
      requires: [offer]
      next: [closing]
  closing:
    requires: [fees]
  other:
# Kept whole.
words: [体験スクール]
"""
AWKWARD = ["no", "1.10", "012", "null", "~", 'say "hi"', "it's", "a: b", "#x", "- x", "寿司、ラーメン", "__proto__"]
AWKWARD += ["*a", "{x}", "a, b", "back\\slash", "😀", "12:30", "<<", "1", "1.0", "１", "Straße", "STRASSE", "FEES"]


def found(scenario, talk=(), new=True):
    """A discovery of `scenario` in one dialogue, whose `talk` is (topic, text) pairs."""
    utterances = tuple(dt.Utterance(text, "AB"[n % 2]) for n, (_, text) in enumerate(talk))
    row = tuple(topic for topic, _ in talk)
    findings = {
        name: Finding(row.count(name), new, {text: Place(0, n) for n, (t, text) in enumerate(talk) if t == name})
        for name in scenario.topics
    }
    moves = Counter(pairwise(topic for topic, _ in groupby(row)))
    return dt.Discovery(scenario, findings, dict(moves.most_common()), (dt.Dialogue("call", utterances),), (row,))


@pytest.fixture
def hotel():
    topics = {
        "駐車場": dt.Topic("駐車場", ("駐車場はありますか", "車で行きます"), ("駐車場", "車"), ("朝食", "温泉")),
        "朝食": dt.Topic("朝食", ("朝食は何時ですか",), ("朝食",), ("温泉",)),
        "温泉": dt.Topic("温泉", ("温泉はありますか",), ("温泉",), ("駐車場",)),
    }
    talk = [(name, example) for name, topic in topics.items() for example in topic.examples]
    return found(dt.Scenario(topics), talk)


@pytest.fixture
def own(tmp_path):
    def own(text=OWN):
        (tmp_path / "own.yaml").write_text(text, encoding="utf-8")
        return found(dt.Scenario.load(tmp_path / "own.yaml"), new=False)

    return own


def card(page, n):
    return page.locator(".card").nth(n)


def rename(page, n, name, field="Name"):
    card(page, n).get_by_label(field, exact=True).fill(name)


def press(page, n, button):
    card(page, n).get_by_role("button", name=button).click()


def merge(page, n, name):
    press(page, n, "Merge into")
    page.locator("#targets b").get_by_text(name, exact=True).click()


def download(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download").click()
    return dt.Scenario.load(started.value.path(), "utf-8"), started.value.path().read_text(encoding="utf-8")


def test_a_real_draft_downloads_as_it_was_saved(visit, tmp_path):
    discovery = dt.discover(dt.read(bundled()["english-school"] / "corpus.txt"), topics=6)
    discovery.save(tmp_path / "draft.yaml")
    page = visit(render(discovery))
    assert page.locator(".card").count() == page.locator(".box").count() == len(discovery.topics)
    assert download(page)[1] == (tmp_path / "draft.yaml").read_text(encoding="utf-8")


def test_an_example_opens_on_its_context(visit, hotel):
    page = visit(render(hotel))
    card(page, 1).get_by_text("朝食は何時ですか").first.click()
    lines = card(page, 1).locator(".context p:visible").all_text_contents()
    assert lines == ["A駐車場はありますか", "B車で行きます", "A朝食は何時ですか", "B温泉はありますか"]


def test_arrows_follow_a_rename_and_struck_items_go(visit, hotel):
    page = visit(render(hotel))
    rename(page, 2, "Hot spring")
    press(page, 0, "Strike out 車で行きます")
    card(page, 0).get_by_label("Strike out 車", exact=True).click()
    card(page, 1).get_by_label("Required").check()
    topics = download(page)[0].topics
    assert topics["駐車場"] == dt.Topic("駐車場", ("駐車場はありますか",), ("駐車場",), ("朝食", "hot-spring"))
    assert topics["hot-spring"] == replace(hotel.scenario.topics["温泉"], title="Hot spring")
    assert topics["朝食"].required
    assert "Hot spring" in page.locator("#flow").text_content()


def test_a_merge_pools_two_topics_and_can_be_taken_back(visit, hotel):
    page = visit(render(hotel))
    merge(page, 1, "温泉")
    topics = download(page)[0].topics
    assert topics["温泉"] == dt.Topic("温泉", ("温泉はありますか", "朝食は何時ですか"), ("温泉", "朝食"), ("駐車場",))
    assert (list(topics), topics["駐車場"].next) == (["駐車場", "温泉"], ("温泉",))
    assert "2 utterances" in card(page, 2).inner_text()
    press(page, 1, "Restore")
    assert download(page)[0] == hotel.scenario


def test_dropping_takes_a_topics_arrows_and_the_last_one_blocks_the_download(visit, hotel):
    page = visit(render(hotel))
    press(page, 2, "Drop")
    assert [topic.next for topic in download(page)[0].topics.values()] == [("朝食",), ()]
    press(page, 0, "Drop")
    press(page, 1, "Drop")
    assert page.locator("#download").is_disabled()
    assert "at least one topic" in page.locator("#warnings").inner_text()


def test_a_name_that_is_taken_gets_its_own_id(visit, hotel):
    page = visit(render(hotel))
    rename(page, 0, " 温泉 ")
    topics = download(page)[0].topics
    assert list(topics) == ["温泉-2", "朝食", "温泉"]
    assert topics["温泉"].next == ("温泉-2",)
    assert "has this name too" in card(page, 0).inner_text()


def test_awkward_ids_and_texts_survive_being_rewritten(visit):
    names = AWKWARD[:20]
    examples = (*AWKWARD, "two\nlines", "a\x85b\u2028c\x7fd\ufeffe\x00f", "a #b", "はい: そうです")
    topics = {name: dt.Topic(None, ("struck", *examples), next=tuple(names)) for name in names}
    page = visit(render(found(dt.Scenario({"dropped": dt.Topic(), **topics}))))
    for button in page.get_by_label("Strike out struck").all():
        button.dispatch_event("click")
    rename(page, 1, "yes", "Id")
    scenario, text = download(page)
    names[0] = "yes"
    assert list(yaml.safe_load(text)["topics"]) == ["dropped", *names]
    assert [scenario.topics[name] for name in names] == [dt.Topic(None, examples, next=tuple(names))] * len(names)


def test_the_users_own_file_changes_only_where_it_was_edited(visit, own):
    page = visit(render(own()))
    assert download(page)[1] == OWN
    rename(page, 2, "料金")
    assert download(page)[1] == OWN.replace("  fees:\n", "  fees:\n      title: 料金\n")


def test_comments_and_keys_outlive_the_rewriting_of_their_lines(visit, own):
    before = own()
    page = visit(render(before))
    rename(page, 0, "hello", "Id")
    card(page, 0).get_by_label("Strike out もしもし").last.click()
    merge(page, 2, "案内")
    scenario, text = download(page)
    for comment in ["Our script.", "Always first.", "the id", "the commonest", "likely moves", "Kept whole."]:
        assert text.count(f"# {comment}\n") == 1
    assert replace(scenario, topics={}) == replace(before.scenario, topics={})
    greeting = before.scenario.topics["greeting"]
    assert scenario.topics["hello"] == replace(greeting, examples=greeting.examples[1:], next=("offer",))
    assert (scenario.topics["offer"].by, scenario.topics["offer"].requires) == ("agent", ("hello",))
    assert scenario.topics["closing"].requires == ("offer",)


def test_a_merge_that_would_make_requires_circular_says_what_it_removed(visit, own):
    page = visit(render(own()))
    merge(page, 3, "挨拶")
    assert "no longer requires" in page.locator("#warnings").inner_text()
    assert sum(len(topic.requires) for topic in download(page)[0].topics.values()) == 2


def test_the_download_stands_in_for_the_file_that_was_saved(visit, own, tmp_path):
    discovery, saved = own(f"dialogues: [corpus.txt]\n{OWN}"), tmp_path / "drafts" / "next.yaml"
    saved.parent.mkdir()
    discovery.save(saved)
    page = visit(render(discovery, saved))
    assert download(page)[0].dialogues == ("../corpus.txt",)
    press(page, 2, "Drop")
    assert "may still label utterances “fees”" in page.locator("#warnings").inner_text()


@pytest.mark.parametrize(
    "text",
    [
        OWN,
        "topics: [a, b, c, d]  # bare\n",
        "topics:\n- a\n- b\n- c\nname: x\n",
        "topics:\n  a: &all\n    examples: [x, y]\n  b: *all\n  c:\n    next: [a, b]\n",
        '{"name": "json", "topics": {"a": {"next": ["b"]}, "b": {}, "c": {"requires": ["a"]}}}',
        "---\nTopics:\n a:\n    Examples:\n    - >\n      😀 x\n    Next: b、c\n b: ~\n c:\n...\n",
    ],
    ids=["comments", "flow list", "block list", "aliases", "json", "unusual"],
)
def test_the_download_loads_after_any_edits(visit, own, text):
    before, chance = own(text), random.Random(0)
    page = visit(render(before))
    assert download(page)[0] == before.scenario
    for _ in range(4):
        for _ in range(4):
            if chance.random() < 0.4:
                chance.choice(page.locator(".card input:not([type]):visible").all()).fill(chance.choice(AWKWARD))
            else:
                chance.choice(page.locator(".card button:visible:enabled").all()).dispatch_event("click")
            if page.locator("#merge").is_visible():
                chance.choice(page.locator("#targets button").all()).dispatch_event("click")
            if page.locator("#download").is_disabled():
                page.locator("#undo").click()
        scenario = download(page)[0]
        assert list(scenario.topics) == [field.input_value() for field in page.locator("input.id:visible").all()]
        kept = page.locator(".examples > li:not(.struck):visible .example").all_text_contents()
        assert [example for topic in scenario.topics.values() for example in topic.examples] == kept


def test_leaving_warns_until_the_edits_are_downloaded_and_they_come_back(visit, hotel):
    page, asked = visit(render(hotel)), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    press(page, 1, "Drop")
    rename(page, 0, "パーキング")
    page.reload()
    assert asked == ["beforeunload"]
    assert list(download(page)[0].topics) == ["パーキング", "温泉"]
    page.reload()
    assert asked == ["beforeunload"]
    page.get_by_role("button", name="Start over").click()
    assert download(page)[0] == hotel.scenario


def test_edits_belong_to_one_draft(visit, hotel, own):
    press(visit(render(hotel)), 0, "Drop")
    assert download(visit(render(own())))[1] == OWN


def test_the_keyboard_finds_merges_and_undoes(visit, hotel):
    page = visit(render(hotel))
    page.keyboard.press("/")
    page.keyboard.type("何時")
    assert page.locator(".card:visible").count() == 1
    for key in ["Tab", "Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    page.keyboard.type("温")
    page.keyboard.press("Enter")
    assert "朝食 is merged into 温泉" in card(page, 1).inner_text()
    page.keyboard.press("Control+z")
    assert page.locator("#tally").inner_text() == "3 topics"
    page.keyboard.press("Control+Shift+z")
    assert page.locator("#tally").inner_text() == "2 topics"


def test_markup_stays_text(visit, markup):
    topics = {markup: dt.Topic(markup, (markup,), (markup,), ("b",)), "b": dt.Topic()}
    page = visit(render(found(dt.Scenario(topics, name=markup), [(markup, markup), ("b", "lone \ud800")])))
    press(page, 1, "Merge into")
    for place in ["h1", ".keywords", ".context", ".box title", "#targets"]:
        assert markup in page.locator(place).first.text_content()
    assert page.locator(".injected").count() == 0


def test_the_chart_runs_from_start_to_end_along_the_commonest_moves():
    scenario = dt.Scenario({name: dt.Topic() for name in "dcxba"})
    assert flow_order(found(scenario, [(topic, "…") for topic in "aabcbcd"])) == list("abcdx")


def test_the_topic_that_is_worded_alike_is_offered_first_for_a_merge(visit, hotel):
    dinner = dt.Topic("夕食", ("夕食は何時からですか", "食事は部屋で"), ("夕食",))
    talk = [("夕食", "夕食は何時からですか"), ("温泉", "温泉はありますか")] * 5
    page = visit(render(found(dt.Scenario({**hotel.scenario.topics, "夕食": dinner}), talk)))
    press(page, 3, "Merge into")
    assert page.locator("#targets b").first.inner_text() == "朝食"
