import re
from dataclasses import replace
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import dialog_topic as dt
from dialog_topic.adherence.call import Check, Stretch
from dialog_topic.adherence.result import Audit
from dialog_topic.reports.audit_page import render
from dialog_topic.scenario.bundled import bundled

OPERATORS = ("佐藤", "鈴木", "高橋")


@pytest.fixture(scope="module")
def model():
    return dt.train(dt.Scenario.load("english-school"))


@pytest.fixture(scope="module")
def audit(model):
    calls = dt.audit(model, dt.read(bundled()["english-school"] / "corpus.txt")).calls
    return Audit(model.scenario, [replace(call, operator=OPERATORS[n % 3]) for n, call in enumerate(calls)])


@pytest.fixture
def page(visit, audit):
    page = visit(render(audit))
    page.get_by_label("Calls a page").select_option("100")
    return page


def listed(page):
    return page.locator("#rows tbody th").all_inner_texts()


def ids(calls):
    return [call.dialogue.id for call in calls]


def test_the_worst_calls_come_first_and_columns_sort(page, audit):
    assert listed(page) == ids(audit.worst)
    header = page.locator("#calls").get_by_role("button", name="Length")
    for reverse in (False, True):
        header.click()
        assert listed(page) == ids(sorted(audit.worst, key=lambda c: len(c.dialogue.utterances), reverse=reverse))


def test_each_count_lists_its_calls(page, audit):
    cases = {
        "[data-filter='#show=missed&step=fees']": lambda call: "fees" in call.missed,
        "[data-filter='#show=ended&step=closing']": lambda call: call.ending == "closing",
        f"[data-filter='#show=missed&operator={quote('鈴木')}']": lambda call: call.operator == "鈴木" and call.missed,
        ".tile:has-text('too early')": lambda call: call.too_early,
        ".tile:has-text('off the chart')": lambda call: call.uncharted,
        ".tile:has-text('all required')": lambda call: set(audit.required) <= set(call.covered),
    }
    for selector, belongs in cases.items():
        page.locator(selector).click()
        expected = ids(filter(belongs, audit.worst))
        assert 0 < len(expected) < len(audit.calls)
        assert listed(page) == expected
        assert str(len(expected)) in page.locator(selector).inner_text().split()


def test_search_reads_the_transcripts_and_opens_at_the_words(page, audit):
    page.get_by_role("searchbox").fill("ｼﾝｶﾞﾎﾟｰﾙ")
    assert listed(page) == ids(c for c in audit.worst if any("シンガポール" in u.text for u in c.dialogue.utterances))
    page.locator("#rows th a").first.click()
    assert "シンガポール" in page.locator("[aria-current]").inner_text()


def test_a_band_of_the_timeline_opens_the_transcript_at_the_evidence(page, audit):
    row, call, band, evidence = next(
        (row, call, band, check.utterance)
        for row, call in enumerate(audit.worst)
        for band, segment in enumerate(call.segments)
        if (check := call.steps[segment.topic]).status == "covered" and segment.start < check.utterance < segment.end
    )
    page.locator("#rows tbody tr").nth(row).locator(".band").nth(band).click()
    assert page.locator(".transcript p").all_inner_texts() == [u.text for u in call.dialogue.utterances]
    assert page.locator("[aria-current] p").inner_text() == call.dialogue.utterances[evidence].text
    assert "Covered" in page.locator("[aria-current]").inner_text()


def test_the_keyboard_walks_through_calls_and_returns_to_the_list(page, audit):
    page.locator("#rows th a").first.press("Enter")
    for key in ["ArrowRight", "ArrowRight", "ArrowLeft"]:
        page.keyboard.press(key)
    assert page.locator("#call-title").inner_text() == audit.worst[1].dialogue.id
    verdicts = page.locator("#checks li").evaluate_all("items => items.map(item => item.className)")
    steps = audit.worst[1].steps
    assert verdicts == [check.status for check in steps.values()]
    page.keyboard.press("Escape")
    page.locator("#rows tr:nth-child(2) :focus").wait_for()


def test_the_fit_curve_is_drawn_to_scale_beside_the_mean(page, audit):
    page.locator("#rows th a").first.click()
    own = audit.worst[0].curve
    drawn = [path.get_attribute("d")[1:-2].split("L") for path in page.locator("#call .curve .line").all()]
    depths = [float(point.split()[1]) for line in drawn for point in line]
    values = [q for q in [*audit.curve[: len(own)], *own] if q <= 0]
    low, high = values.index(min(values)), values.index(max(values))
    scale = (depths[low] - depths[high]) / (values[low] - values[high])
    assert scale < 0
    assert depths == pytest.approx([depths[high] + scale * (q - values[high]) for q in values], abs=2)


def test_the_chart_tells_the_script_from_detours(page, audit):
    (source, _), _ = audit.uncharted.most_common(1)[0]
    page.locator(".box", has_text=audit.scenario.title(source)).focus()
    for kind, moves in [("uncharted", audit.uncharted), ("charted", audit.moves - audit.uncharted)]:
        assert page.locator(f".chart g.{kind}").count() == sum(source in move for move in moves)


def test_the_chart_follows_the_calls_where_the_scenario_s_order_does_not(visit, audit):
    upside_down = replace(audit.scenario, topics=dict(reversed(audit.scenario.topics.items())))
    boxes = visit(render(Audit(upside_down, audit.calls))).locator(".box title").all_text_contents()
    assert "挨拶" in boxes[0] and "終話" in boxes[-1]


def test_printing_with_a_call_open_prints_all_of_that_call_alone(page):
    page.locator("#rows th a").first.click()
    page.emulate_media(media="print")
    assert not page.locator("#calls").is_visible()
    assert page.locator(".transcript").evaluate("list => list.scrollHeight <= list.clientHeight")


def test_many_calls_come_a_page_at_a_time(visit, audit):
    calls = [replace(c, dialogue=replace(c.dialogue, id=f"{n}")) for n, c in enumerate(list(audit.calls) * 20)]
    many = Audit(audit.scenario, calls)
    page = visit(render(many))
    page.get_by_role("button", name="Next page").click()
    assert listed(page) == ids(many.worst[25:50])
    assert page.locator("#count").inner_text() == f"26–50 of {len(calls)}"


def test_markup_stays_text(visit, audit, markup):
    topics = {name: replace(topic, title=markup) for name, topic in audit.scenario.topics.items()}
    call = audit.worst[0]
    said = tuple(dt.Utterance(f"{markup}\ud800", markup, time=markup) for _ in call.dialogue.utterances)
    call = replace(call, dialogue=dt.Dialogue(markup, said, markup), operator=markup, unknown_speakers=(markup,))
    page = visit(render(Audit(replace(audit.scenario, topics=topics, name=markup), [call])))
    page.locator("#operators button").first.click()
    page.locator("#rows th a").click()
    for place in ["h1", "main > .note", "#steps", "#operators", ".box title", "#rows", "#checks", ".transcript p"]:
        assert markup in page.locator(place).first.text_content()
    assert page.locator(".injected").count() == 0


def test_the_policy_forbids_requests_and_other_scripts(page, visit):
    page.evaluate("fetch('data:,hello').catch(() => {})")
    page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))")
    assert page.evaluate("window.ran") is None
    assert "default-src 'none'" in " ".join(visit.faults)
    visit.faults.clear()


def test_a_stretch_off_script_is_marked_and_can_be_found(visit, audit):
    call = replace(audit.worst[-1], off_script=(Stretch(2, 5),))
    page = visit(render(Audit(audit.scenario, [replace(audit.worst[0], off_script=()), call])))
    page.get_by_label("Finding").select_option("off")
    assert listed(page) == ids([call])
    page.get_by_role("button", name="Off script for 3 utterances").click()
    assert page.locator(".stray p").all_inner_texts() == [u.text for u in call.dialogue.utterances[2:5]]


def test_an_order_that_is_in_doubt_is_listed_for_checking(visit, audit):
    plain, other = [call for call in audit.worst if not call.needs_checking][:2]
    call = replace(other, maybe_early=(dt.StepTooEarly("x", 3, "closing", ("fees",)),))
    page = visit(render(Audit(audit.scenario, [plain, call])))
    page.locator(".tile:has-text('to check')").click()
    assert listed(page) == ids([call])
    page.locator("#rows th a").click()
    page.locator("#departures").get_by_role("button", name="Perhaps too early: 終話 before 料金").click()
    assert page.locator("[aria-current] p").inner_text() == call.dialogue.utterances[3].text


@pytest.mark.parametrize("texts", [None, [], ["…"]], ids=["no calls", "an empty call", "a call that tells nothing"])
def test_next_to_nothing_still_makes_a_report(visit, model, texts):
    dialogues = [] if texts is None else [dt.Dialogue("quiet", tuple(map(dt.Utterance, texts)))]
    page = visit(render(dt.audit(model, dialogues)))
    assert listed(page) == [dialogue.id for dialogue in dialogues]
    for button in page.locator("#rows th a").all():
        button.click()
    assert "NaN" not in page.locator("body").inner_text()


def test_back_forward_and_reload_keep_the_view(page, audit):
    everything, missed = listed(page), ids(call for call in audit.worst if call.missed)
    page.get_by_label("Finding").select_option("missed")
    page.locator("#rows th a").first.click()
    page.reload()
    assert page.locator("#call-title").inner_text() == missed[0]
    steps = [(page.go_back, "missed", missed), (page.go_back, "", everything), (page.go_forward, "missed", missed)]
    for move, shown, expected in steps:
        move()
        assert not page.locator("#call").is_visible()
        assert (page.get_by_label("Finding").input_value(), listed(page)) == (shown, expected)


def test_calls_of_one_id_have_addresses_of_their_own(visit, audit):
    calls = [replace(call, dialogue=replace(call.dialogue, id="a&b #1")) for call in audit.calls[:2]]
    twins = Audit(audit.scenario, calls)
    page = visit(render(twins))
    links = page.locator("#rows th a").evaluate_all("links => links.map(link => link.href)")
    for link, call in zip(links, twins.worst, strict=True):
        page.goto(link)
        assert page.locator(".transcript p").all_inner_texts() == [u.text for u in call.dialogue.utterances]


def test_a_box_of_the_chart_lists_the_calls_that_it_counts(page, audit):
    for topic in (name for name, each in audit.scenario.topics.items() if not each.forbidden):
        page.locator(".box", has=page.locator("text", has_text=audit.scenario.title(topic))).click()
        assert listed(page) == ids(call for call in audit.worst if topic in call.covered)


@pytest.mark.parametrize("score", [0.625, 0.875, 0.615])
def test_a_score_is_rounded_everywhere_as_in_the_terminal(visit, audit, score):
    page = visit(render(Audit(audit.scenario, [replace(audit.calls[0], score=score)])))
    shown = page.locator("div.tile b, #operators .tight:not(th), #rows b").all_inner_texts()
    assert [text.strip() for text in shown] == [f"{score:.2f}"] * 3


def test_operators_keep_tied_steps_and_the_calls_that_name_nobody(visit, audit):
    steps = dict.fromkeys(audit.steps, Check("absent")) | dict.fromkeys(audit.required, Check("missed"))
    calls = [replace(audit.calls[0], steps=steps), replace(audit.calls[1], operator=None)]
    page = visit(render(Audit(audit.scenario, calls)))
    named, unnamed = page.locator("#operators tbody tr").all()
    assert named.locator(".often bdi").all_inner_texts() == list(map(audit.scenario.title, audit.required))
    unnamed.get_by_role("button").first.click()
    assert listed(page) == ids(calls[1:])
    page.get_by_role("button", name="Clear").click()
    page.locator("#rows th a").first.click()
    assert "nothing said in the call matches" in page.locator("#checks .missed").first.inner_text()


def test_search_wants_every_word_and_a_quoted_phrase_whole(visit, audit):
    def saying(id, *texts):
        said = tuple(dt.Utterance(texts[n % len(texts)]) for n in range(len(audit.calls[0].dialogue.utterances)))
        return replace(audit.calls[0], dialogue=dt.Dialogue(id, said))

    calls = [saying("1", "late fee"), saying("2", "the fee", "too late"), saying("3", "late")]
    page = visit(render(Audit(audit.scenario, calls)))
    for query, expected in {"late　FEE": ["1", "2"], '"late fee"': ["1"]}.items():
        page.get_by_role("searchbox").fill(query)
        assert listed(page) == expected


@pytest.mark.parametrize("locale", ["ja-JP", "en-US"])
@pytest.mark.parametrize("width", [390, 1024, 1366])
def test_everything_is_in_view_at_any_width(visit, audit, locale, width):
    page = visit(render(audit), locale, width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert max(name.bounding_box()["height"] for name in page.locator("#steps .step").all()) < 50
    finding = page.locator("#rows .finding").first
    assert (box := finding.bounding_box())["x"] + box["width"] <= width
    page.locator("#rows .band").last.click()
    for part in page.locator("#call-title, #call .controls button:last-child, [aria-current]").all():
        expect(part).to_be_in_viewport(ratio=0.9)


def test_the_language_is_the_browser_s_until_it_is_switched(visit, audit):
    page = visit(render(audit), "ja-JP")
    page.locator(".tile").nth(2).click()
    before = listed(page)
    titles = [audit.scenario.name, *ids(audit.calls), "corpus.txt", "English", "log q", "next"]
    text = re.sub("|".join(map(re.escape, sorted(titles, key=len, reverse=True))), "", page.inner_text("body"))
    assert not re.findall("[a-z]{3,}", text)
    page.get_by_role("button", name="English").click()
    expect(page.locator("h1")).to_contain_text("Script audit")
    assert listed(page) == before


def test_every_note_is_told_in_japanese(visit, audit):
    scenario = replace(audit.scenario, topics={name: dt.Topic() for name in audit.steps})
    detours = [call for call in audit.calls if call.uncharted][:1] * 10
    unsure = Audit(scenario, [replace(call, unknown_speakers=("Zone B", "")) for call in detours])
    notes = visit(render(unsure), "ja").locator("main > .note").all_inner_texts()
    assert len(notes) == len(unsure.notes) >= 4
    assert all(note.endswith("。") for note in notes)
    assert any("Zone B" in note for note in notes)


def test_keys_that_compose_text_are_no_shortcuts(page):
    page.locator("#rows th a").first.click()
    first = page.locator("#call-title").inner_text()
    page.locator(".transcript").dispatch_event("keydown", {"key": "ArrowRight", "isComposing": True})
    assert page.locator("#call-title").inner_text() == first


def test_of_fifty_steps_the_faults_are_in_view_on_a_phone(visit, audit):
    topics = {f"t{n}": dt.Topic() for n in range(42)}
    absent = dict.fromkeys(topics, Check("absent"))
    call = replace(audit.worst[0], steps=absent | audit.worst[0].steps)
    page = visit(render(Audit(replace(audit.scenario, topics=topics | audit.scenario.topics), [call])), "ja", 390)
    page.locator("#rows th a").click()
    expect(page.locator("#checks li.missed")).to_have_count(len(call.missed))
    expect(page.locator("#checks li.missed").last).to_be_in_viewport()
