"""The sentences are model-written. Whatever stands between « and » must be masked, and nothing else."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dialog_topic as dt
from dialog_topic.language.personal_data import MASK, mask, mask_dialogue
from dialog_topic.language.personal_data.japanese_words import word_kinds
from dialog_topic.language.personal_data.spans import Even

TEXTS = """
電話は«090-1234-5678»です
«０９０（１２３４）５６７８»にお願いします
«03.1234.5678»まで
«ゼロキュウゼロのイチニサンヨンのゴーロクナナハチ»です
«〇九〇一二三四五六七八»です
暗証番号は«2000»です
call me on «(415) 555-0132» or «+44 20 7946 0958»
it's «four one five five five five oh one double three»
my card is «4111 1111 1111 1111», thanks
My PIN is either «7402» or «3941».
the reference is «AB-99213X»
write to «ann.lee+x@example.co.uk» please
it is «ann dot lee at example dot com» thanks
メールは«taro.y＠example.jp»です
メールは«タロウアットマークジーメールドットコム»です
住所は«東京都新宿区西新宿2-8-1 サンハイツ301号室»です
«大阪市北区梅田三丁目4番5号»に送ってください
I live at «221 Baker Street, Apt 4, Springfield, IL 62704» now
«昭和55年3月4日»です
誕生日は«3月4日»です
I was born on «March 4th, 1980».
date of birth «march fourth nineteen eighty»
«山田太郎»と申します
«やまだはなこ»と申します
«鈴木»様のご予約ですね
名前は«ヤマダ タロウ»です
My name is «Brian White», and I lost my card
hi this is «priya raman» calling about my bill
Thanks, Mr. «Okafor».
«Evelyn Richards» asked me to call
暗証番号は«4821»名前は«山田»です
«[090] 1234 5678»日中にお願いします
password is «hunter2»
MY NAME IS «JOHN SMITH» AND I LOST MY CARD
«tanaka_123あっとどこもどっとねどっとじぇーぴー»です
生年月日は«へいせいにねんさんがつよっか»です
お世話になります、«林»でございます
«0 9 0 1 2 3 4 5 6 7 8» の «山田 太郎» と 申し ます
«ﾔﾏﾀﾞ ﾀﾛｳ»です
さようでございますか。そうですね、クリスマスのケーキはありますか
無料のWi-Fiと有線LANがございます
5000円ですが、2泊で予約したお姫様プランです
妻の«さとう ともや»も泊まります
月額2980、年間で29800です
open 0900-1700, for 10, 20, 30, 40 or 50 guests, at 14999 a year
月謝は12,800円、入会金は10000円です
3月4日の14:30から、2名でお願いします
2027/03/04 10:00-12:00 は空いていますか
予算は一万五千円くらいです
上野公園と金閣寺に行きたいです
お客様、お子様は何名様ですか
It costs $1,250.00, or 1350 dollars with tax
Can I book for March 4th at 10:30 am for two people?
I will mark the bill as paid in May
I'm sorry, this is frustrating
a table in San Jose at seven thirty
""".strip().splitlines()

DIALOGUES = [
    ["agent: Your PIN?", "user: «2000»", "agent: «2000», thank you"],
    ["agent: And your name?", "user: «Brian White»", "agent: One moment", "agent: «White», here it is. A white card?"],
    ["agent: お名前をお願いします", "user: はい、«タカナシ»です", "agent: «タカナシ»様ですね"],
    ["agent: 生年月日をお願いします", "user: «3月4日»です"],
    ["agent: ご希望の日は", "user: 3月4日です"],
    ["agent: 担当の佐藤です", "user: 佐藤さん、«田中»です"],
    ["agent: This is Mary, how can I help?", "user: Hi Mary, I'm «Tom Baker»"],
]


def plain(marked):
    return re.sub("[«»]", "", marked)


def masked(marked):
    return re.sub("«.*?»", MASK, marked)


def dialogue(lines):
    return dt.Dialogue("a", tuple(dt.Utterance(*reversed(line.split(": ", 1))) for line in lines))


@pytest.mark.parametrize("marked", TEXTS)
def test_personal_data_is_masked_and_the_rest_stays(marked):
    assert mask(plain(marked)) == masked(marked)


@pytest.mark.parametrize("lines", DIALOGUES, ids=lambda lines: lines[0])
def test_a_dialogue_is_masked_in_context_and_operators_stay(lines):
    assert mask_dialogue(dialogue(map(plain, lines))) == dialogue(map(masked, lines))


def test_a_caller_is_not_named_as_the_speaker():
    said = mask_dialogue(dialogue(["オペレーター(佐藤): はい", "山田花子: もしもし", "お客様(鈴木): はい"])).utterances
    assert [u.speaker for u in said] == ["オペレーター(佐藤)", "speaker #2", "customer #3"]


def test_every_character_keeps_its_place_through_mecab():
    text = "".join(map(chr, [*range(0x3400), *range(0xFE00, 0x10000), 0x1F600, 0x20BB7])) + "\ud800"
    assert len(word_kinds(Even(text).text)) == len(Even(text).text)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from("09-@. aA山田様\n\0\ud800İ")))
def test_what_is_left_of_any_text_is_its_own_words_in_order(text):
    assert re.fullmatch(".+".join(map(re.escape, mask(text).split(MASK))), text, re.DOTALL)
