"""Weeks of a shop's chats, in which parcels start to go missing. The sentences are model-written."""

import json
import random
from datetime import date, timedelta

import pytest

import dialog_topic as dt

MONDAY = date(2025, 1, 6)
REQUESTS = {
    "en": {
        "billing": ["Why is my invoice so high?", "I was charged twice on my invoice", "Can I pay the bill by card?"],
        "password": ["I forgot my password", "How do I reset my login password?", "My account login is locked"],
        "hours": ["What are your opening hours?", "Is the shop open on Sunday?", "When does the shop close?"],
        "parcel": ["My parcel never arrived", "Where is the courier with my parcel?", "The courier lost my parcel"],
        "voucher": ["Can I redeem a voucher?", "My voucher coupon has expired", "How do I redeem this voucher?"],
    },
    "ja": {
        "billing": ["請求書の金額が高いのはなぜですか", "料金を二重に請求されました", "料金はカードで支払えますか"],
        "password": ["パスワードを忘れました", "パスワードを再設定したいです", "ログインのパスワードを変えたいです"],
        "hours": ["営業時間を教えてください", "日曜日も店は営業していますか", "閉店は何時ですか"],
        "parcel": ["宅配便の荷物が届きません", "荷物の配達はいつになりますか", "宅配便の荷物が壊れていました"],
        "voucher": ["クーポンは使えますか", "クーポンの期限が切れました", "割引クーポンがほしいです"],
    },
}
FRAMES = {
    "en": ["Hello, how can I help?", "One moment, please.", "Thanks, bye."],
    "ja": ["こんにちは。ご用件をどうぞ。", "少々お待ちください。", "ありがとうございました。"],
}
KNOWN = ["billing", "password", "hours"]
STEADY = dict.fromkeys(KNOWN, 20)


class Shop:
    def __init__(self, language):
        self.language, self.requests = language, REQUESTS[language]
        self.model = dt.train(dt.Scenario({topic: dt.Topic(examples=tuple(self.requests[topic])) for topic in KNOWN}))

    def chat(self, request, time, id="chat"):
        hello, wait, bye = FRAMES[self.language]
        said = [(hello, "agent"), (request, "user"), (wait, "agent"), (bye, "user")]
        return dt.Dialogue(id, tuple(dt.Utterance(text, by, time=time and str(time)) for text, by in said))

    def weeks(self, *changes):
        """A week for each mapping, which says how many chats each topic has where that is not as usual."""
        return [
            self.chat(self.requests[topic][n % 3], MONDAY + timedelta(7 * week + n % 7), f"{topic}-{week}-{n}")
            for week, change in enumerate(changes)
            for topic, count in (STEADY | change).items()
            for n in range(count)
        ]

    def save(self, dialogues, path):
        lines = [
            {"id": d.id, "utterances": [{"speaker": u.speaker, "text": u.text, "time": u.time} for u in d.utterances]}
            for d in random.Random(0).sample(dialogues, len(dialogues))
        ]
        path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
        self.model.save(path.with_name("shop.dtm"))
        return [str(path), "-m", str(path.with_name("shop.dtm"))]


@pytest.fixture(scope="session")
def shops():
    return {language: Shop(language) for language in REQUESTS}


@pytest.fixture
def shop(shops):
    return shops["en"]


@pytest.fixture(params=REQUESTS)
def either(shops, request):
    return shops[request.param]
