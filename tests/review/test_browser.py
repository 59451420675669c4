import json
import shutil

from playwright.sync_api import expect

import dialog_topic as dt
from dialog_topic.cli import main
from dialog_topic.scenario.bundled import bundled


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(page, label, text):
    page.get_by_label(label, exact=True).last.fill(text)
    page.keyboard.press("Enter")


def question(page):
    return page.locator("#question .context > .small").inner_text()


def test_from_raw_logs_to_a_saved_model(review, tab, folder, capsys, until):
    shutil.rmtree(logs := folder / "logs")
    logs.mkdir()
    lines = (bundled()["english-school"] / "corpus.txt").read_text("utf-8").splitlines(keepends=True)
    (logs / "calls.txt").write_text(raw := "".join(line for line in lines if not line.startswith("[topic")), "utf-8")
    app = review(file=None)
    page, (first, second, *_) = tab(app), app.topics

    page.locator(".list a").first.click()
    enter(page, "Name", "ご案内")
    page.get_by_label("Required", exact=True).check()
    enter(page, "Add an example", "山田と申します。電話は090-1234-5678です")
    expect(page.locator("#examples")).to_contain_text("***と申します。電話は***です")
    page.locator(".list a").nth(1).click()
    expect(page.get_by_label("Name", exact=True)).to_have_value(app.topics[second].title)
    press(page, "Merge into…")
    enter(page, "Find a topic", "ご案内")
    press(page, "Go on")
    expect(page.get_by_label("Name", exact=True)).to_have_value("ご案内")
    assert second not in app.topics
    assert (app.topics[first].title, app.topics[first].required) == ("ご案内", True)

    page.get_by_role("link", name="Label").click()
    asked = []
    for key in "1210s":
        asked.append((question(page), page.locator(f".keys [name='{key}']").inner_text().split("\n")[-1]))
        page.keyboard.press(key)
    page.keyboard.press("u")
    assert question(page) == asked[-1][0]

    def answers():
        titles = {None: "None of these"} | {id: topic.title or id for id, topic in app.topics.items()}
        return {(f"{d.dialogue} #{d.index}", titles[d.topic]) for d in app.decisions if d.index is not None}

    until(lambda: answers() == set(asked[:-1]))

    page.get_by_role("link", name="Try").click()
    enter(page, "What is said", "駐車場はありますか")
    press(page, "Another topic…")
    enter(page, "Find a topic", "駐車場")
    expect(page.locator(".turn b")).to_contain_text("駐車場")
    assert app.topics["駐車場"].examples == ("駐車場はありますか",)

    page.get_by_role("link", name="Calls").click()
    page.locator("#rows th a").last.click()
    overruled = page.locator("#call-title").inner_text()
    press(page, "Overrule “ご案内”")
    page.get_by_label("Not covered", exact=True).check()
    enter(page, "Note", "名乗っていない")
    expect(page.locator("#checks li.missed")).to_contain_text("名乗っていない")
    page.locator("#call .top button:enabled").first.click()
    expect(page.locator("#call-title")).not_to_have_text(overruled)
    aside = page.locator("#call-title").inner_text()
    press(page, "Set this call aside…")
    enter(page, "Note", "間違い電話")
    expect(page.locator("#aside")).to_contain_text(aside)

    press(page, "Save model")
    expect(page.locator("#toast")).to_contain_text("Saved the model")
    assert dt.load(folder / "scenario.dtm").fingerprint == dt.train(app.file, dt.read(logs)).fingerprint
    assert main(["audit", str(logs), "-m", str(folder / "scenario.dtm"), "--format", "json"]) == 0
    audit = json.loads(capsys.readouterr().out)
    calls = {call["dialogue"]: call for call in audit["calls"]}
    assert aside not in calls and first in calls[overruled]["missed"]
    expect(page.locator("div.tile b")).to_have_text(f"{audit['score']:.2f}")
    assert (logs / "calls.txt").read_text("utf-8") == raw
    assert "1234" not in app.file.read_text("utf-8")


def test_a_topic_is_split_and_given_rules_and_the_comments_stay(review, tab, until):
    app = review()
    page = tab(app, "topic=offer")
    press(page, "Split…")
    for text in ("ヨガのコースもございます", "ヨガ"):
        page.get_by_label(text, exact=True).check()
    enter(page, "Name of the new topic", "ヨガ教室")
    expect(page.get_by_label("Name", exact=True)).to_have_value("ヨガ教室")
    page.get_by_label("Who must say it").select_option("agent")
    enter(page, "Add a word that must be said", "マット、敷物")
    page.locator("#requires > button").click()
    enter(page, "Find a topic", "挨拶")
    press(page, "Remove “料金”")
    page.get_by_label("In every topic").check()
    page.get_by_label("Find words said").fill("ダンス 佐藤さん")
    expect(page.locator("#said")).to_contain_text("No utterance matches")
    page.get_by_label("Find words said").fill("ありますか ﾀﾞﾝｽ")
    press(page, "＋ Example")
    examples = ("ヨガのコースもございます", "ダンスのコースはありますか")
    wanted = dt.Topic(None, examples, ("ヨガ",), by="agent", requires=("greeting",), mentions=(("マット", "敷物"),))
    until(lambda: app.topics["ヨガ教室"] == wanted)
    assert app.topics["offer"].keywords == ("プール",)
    assert all(comment in app.file.read_text("utf-8") for comment in ("# Our script", "# always first", "# Checked by"))


def test_a_drop_is_explained_first_and_can_be_undone(review, tab):
    app = review()
    before, page = app.file.read_bytes(), tab(app, "topic=fees", "ja")
    press(page, "削除")
    expect(page.locator("dialog")).to_contain_text("「終話」の前に「料金」を済ませる、というルールがなくなります")
    press(page, "キャンセル")
    assert app.file.read_bytes() == before
    press(page, "削除")
    page.get_by_role("button", name="続ける").click()
    expect(page.locator(".list a")).to_have_count(3)
    press(page, "元に戻す")
    expect(page.locator(".list a")).to_have_count(4)
    assert (app.file.read_bytes(), app.decisions) == (before, ())


def test_two_tabs_an_editor_a_double_click_and_a_killed_server_lose_nothing(review, tab, until):
    app = review()
    one, other = tab(app, "topic=fees"), tab(app, "topic=fees")
    one.get_by_label("Add an example").fill("half typed")
    app.file.write_text(app.file.read_text("utf-8").replace("ごめんください", "さようなら"), "utf-8")
    enter(other, "Add a keyword", "月謝")
    expect(one.locator("#keywords")).to_contain_text("月謝")
    one.keyboard.press("Enter")
    expect(other.locator("#examples")).to_contain_text("half typed")
    other.locator("#examples .strike").first.dblclick(delay=200)
    other.get_by_label("Name", exact=True).fill("お値段")
    other.reload()
    until(lambda: app.topics["fees"].title == "お値段")
    assert app.topics["fees"].examples == ("入会金は三千円です", "料金はいくらですか", "half typed")
    assert "さようなら" in app.topics["closing"].examples

    one.get_by_role("link", name="Label").click()
    one.locator(".keys button").first.dblclick()
    until(lambda: len(app.decisions) == 2)  # the old title, and one label
    app.process.kill()
    unsaved = question(one)
    one.keyboard.press("1")
    expect(one.locator("#toast")).to_contain_text("The app has stopped")
    assert question(one) == unsaved
    review(port=app.url.rpartition(":")[2])
    expect(one.locator("#trouble")).to_be_empty()
    one.keyboard.press("1")
    until(lambda: len(app.decisions) == 3)


def test_a_scenario_broken_in_an_editor_is_reported_and_left_alone(review, tab, until):
    app = review()
    page, good = tab(app, "topic=fees", "ja"), app.file.read_text("utf-8")
    page.get_by_label("追加するキーワード").fill("月謝")
    app.file.write_text(broken := good + "\tbroken: [", "utf-8")
    expect(page.locator("#trouble")).to_contain_text("シナリオの書式に誤りがあります")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("gym.yaml")
    assert app.file.read_text("utf-8") == broken
    app.file.write_text(good, "utf-8")
    expect(page.locator("#trouble")).to_be_empty()
    page.keyboard.press("Enter")
    until(lambda: app.topics["fees"].keywords == ("月謝",))


def test_composing_text_triggers_nothing_and_every_view_keeps_its_address(review, tab):
    app = review()
    page = tab(app, "view=label")
    first = question(page)
    for values in [{"key": "1", "isComposing": True}, {"key": "s", "keyCode": 229}, {"key": "1", "repeat": True}]:
        page.locator("body").dispatch_event("keydown", values)
    page.keyboard.press("t")
    page.keyboard.type("s10")
    page.keyboard.press("Escape")
    assert (question(page), app.decisions) == (first, ())

    page.get_by_role("link", name="Try").click()
    enter(page, "What is said", "料金はいくらですか")
    page.get_by_role("link", name="Calls").click()
    page.get_by_role("link", name="call4", exact=True).click()
    page.reload()
    expect(page.locator("#call-title")).to_have_text("call4")
    page.go_back()
    expect(page.locator("#call")).to_be_hidden()
    page.go_back()
    expect(page.locator(".turn")).to_contain_text("料金はいくらですか")
    page.go_forward()
    page.go_forward()
    page.emulate_media(media="print")
    expect(page.locator("#call")).to_be_visible()
    expect(page.locator("#calls")).to_be_hidden()


def test_fifty_topics_can_be_used_by_keyboard_and_fit_any_width(review, tab, folder, markup):
    extra = "".join(f"  t{n}: {{title: {json.dumps(f'{n} {markup}')}, examples: [話題{n}]}}\n" for n in range(46))
    (folder / "gym.yaml").write_text((folder / "gym.yaml").read_text("utf-8") + extra, "utf-8")
    app = review()
    page = tab(app)
    expect(page.locator(".list a")).to_have_count(50)
    page.keyboard.press("/")
    page.keyboard.type("t4")
    expect(page.locator(".list a")).to_have_count(7)
    for key in ["ArrowDown"] * 7 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_label("Name", exact=True)).to_have_value(f"45 {markup}")
    assert page.locator(".list [tabindex='0']").count() == 1

    views = {"": "#weak", "topic=offer": "#said li", "view=label": ".keys", "view=try": "#try", "view=calls": "#steps"}
    for locale in ("ja", "en"):
        page = tab(app, locale=locale)
        for address, part in views.items():
            page.goto(f"{app.url}/#{address}")
            page.locator(part).first.wait_for()
            assert page.locator(".injected").count() == 0
            for width in (1366, 1024, 390):
                page.set_viewport_size({"width": width, "height": 768})
                assert page.evaluate("document.documentElement.scrollWidth") <= width, (locale, address)


def test_an_answer_given_again_right_after_undo_is_kept(review, tab, until):
    app, held = review(), []
    page = tab(app, "view=label")
    page.route("**/unanswer", lambda route: held.append(route))
    first = question(page)
    page.keyboard.type("1u0")
    until(lambda: page.wait_for_timeout(200) or held)
    with page.expect_response("**/unanswer"):
        held[0].continue_()
    until(lambda: [(f"{d.dialogue} #{d.index}", d.topic) for d in app.decisions] == [(first, None)])


def test_one_click_makes_a_wrong_turn_an_example_of_an_alternative(review, tab):
    app = review()
    page = tab(app, "view=try")
    enter(page, "What is said", "ヨガの料金はいくらですか")
    expect(page.locator("#outstanding")).to_contain_text("Still to do")
    alternative = page.locator(".turn button[title]").first
    title = alternative.locator("bdi").inner_text()
    alternative.click()
    expect(page.locator("#toast")).to_contain_text(title)
    assert [t.title for t in app.topics.values() if "ヨガの料金はいくらですか" in t.examples] == [title]


def test_a_forbidden_claim_can_be_dismissed_or_added(review, tab, folder, capsys):
    claim = "  promise: {title: 保証, forbidden: true, examples: [必ず痩せます, 絶対に痩せると保証します]}\n"
    (folder / "gym.yaml").write_text((folder / "gym.yaml").read_text("utf-8") + claim, "utf-8")
    with (folder / "logs" / "call1.txt").open("a", encoding="utf-8") as log:
        log.write("佐藤: 絶対に痩せると保証します\n")
    app = review()
    page = tab(app, "view=calls&call=call1")
    for call, before, after in [("call1", "Said", "Not said"), ("call2", "Not said", "Said")]:
        page.goto(f"{app.url}/#view=calls&call={call}")
        expect(page.locator("#call-title")).to_have_text(call)
        press(page, "Overrule “保証”")
        expect(page.get_by_label(after, exact=True)).to_be_checked()
        page.get_by_label("The utterance that shows it").evaluate("select => select.value = 3")
        press(page, "Save")
        expect(page.locator("#checks li").last).to_contain_text(f"{after}✎A supervisor's verdict (was: {before})")
    assert main(["audit", str(folder / "logs"), "-s", str(app.file), "--format", "json"]) == 0
    claims = {call["dialogue"]: call["forbidden"] for call in json.loads(capsys.readouterr().out)["calls"]}
    assert (claims["call1"], claims["call2"]) == ([], [{"index": 3, "topic": "promise"}])
