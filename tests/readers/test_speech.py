"""One short call, laid out as each recogniser's documentation has it."""

import json

import pytest

import dialog_topic as dt

TURNS = [(0, 1.5, "Hello there."), (1, 3, "I was charged twice."), (0, 6, "Sorry.")]
WORDS = [(who, at + n / 4, word) for who, at, text in TURNS for n, word in enumerate(text.split())]
WHOLE = " ".join(text for _, _, text in TURNS)
BY_CHANNEL = sorted(TURNS)


def transcribed(words, **keys):
    """Amazon's items, in which punctuation stands alone."""
    for who, at, word in words:
        times = {"start_time": str(at), "end_time": str(at + 0.2)} | {k: v.format(who) for k, v in keys.items()}
        yield {"type": "pronunciation", "alternatives": [{"content": word.strip(".")}], **times}
        if word.endswith("."):
            yield {"type": "punctuation", "alternatives": [{"content": "."}]}


def deepgram(words, **keys):
    said = [{"word": "x", "punctuated_word": w, "start": at, "end": at + 0.2, "speaker": who} for who, at, w in words]
    return {"alternatives": [{"transcript": WHOLE, "words": [word | keys for word in said]}]}


def google(words, start="startTime", **keys):
    return [{"word": w, start: f"{at}s"} | {k: who + v for k, v in keys.items()} for who, at, w in words]


def of(who):
    return [word for word in WORDS if word[0] == who]


EXPORTS = {
    "Amazon Transcribe": [
        {
            "results": {
                "audio_segments": [
                    {"transcript": t, "start_time": str(at), "speaker_label": f"spk_{who}"} for who, at, t in TURNS
                ]
            }
        },
        {"results": {"transcripts": [{"transcript": WHOLE}], "items": [*transcribed(WORDS, speaker_label="spk_{}")]}},
        {
            "results": {
                "items": [*transcribed(WORDS)],
                "speaker_labels": {
                    "segments": [
                        {"speaker_label": f"spk_{who}", "items": [{"start_time": str(at)}]} for who, at, _ in WORDS
                    ]
                },
            }
        },
        {
            "results": {
                "items": [*transcribed(WORDS)],
                "channel_labels": {
                    "channels": [{"channel_label": f"ch_{n}", "items": [*transcribed(of(n))]} for n in (0, 1)]
                },
            }
        },
    ],
    "Deepgram": [
        {
            "results": {
                "utterances": [{"transcript": t, "start": at, "channel": 0, "speaker": who} for who, at, t in TURNS]
            }
        },
        {
            "results": {
                "utterances": [
                    {"transcript": t, "start": at, "channel": who, "speaker": 0} for who, at, t in BY_CHANNEL
                ]
            }
        },
        {"metadata": {"request_id": "r"}, "results": {"channels": [deepgram(WORDS)]}},
        {"results": {"channels": [deepgram(of(n), speaker=None) for n in (0, 1)]}},
    ],
    "AssemblyAI": [
        {
            "audio_url": "u",
            "text": WHOLE,
            "utterances": [{"speaker": "AB"[who], "start": at * 1000, "text": t} for who, at, t in TURNS],
        },
        {
            "status": "completed",
            "text": WHOLE,
            "utterances": None,
            "words": [
                {"speaker": "AB"[who], "start": at * 1000, "end": at * 1000 + 200, "text": w} for who, at, w in WORDS
            ],
        },
    ],
    "Google Speech-to-Text": [
        {
            "results": [
                {"alternatives": [{"transcript": WHOLE, "words": google(WORDS)}]},
                {"alternatives": [{"words": google(WORDS, speakerTag=1)}]},
            ]
        },
        {
            "results": [
                {"alternatives": [{"transcript": WHOLE, "words": google(WORDS, "start_offset", speaker_label=0)}]}
            ]
        },
        {
            "name": "7",
            "done": True,
            "response": {
                "results": [
                    {"alternatives": [{"transcript": t, "words": google([(who, at, "x")])}], "channelTag": who + 1}
                    for who, at, t in BY_CHANNEL
                ]
            },
        },
    ],
    "Azure Speech": [
        {
            "timestamp": "2025-01-12T09:00:00Z",
            "recognizedPhrases": [
                {"channel": who, "offset": f"PT{at}S", "nBest": [{"display": t}]} for who, at, t in BY_CHANNEL
            ],
        },
        {
            "combinedRecognizedPhrases": [{"display": WHOLE}],
            "recognizedPhrases": [
                {"channel": who, "offsetInTicks": at * 1e7, "nBest": [{"display": t}]} for who, at, t in BY_CHANNEL
            ],
        },
        {
            "combinedPhrases": [{"text": WHOLE}],
            "phrases": [{"speaker": who + 1, "offsetMilliseconds": at * 1000, "text": t} for who, at, t in TURNS],
        },
    ],
    "AmiVoice": [
        {
            "text": WHOLE,
            "results": [
                {
                    "text": WHOLE,
                    "starttime": 0,
                    "tokens": [
                        {"written": w, "starttime": at * 1000, "label": f"speaker{who}"} for who, at, w in WORDS
                    ],
                }
            ],
        },
        {
            "segments": [
                {"results": [{"text": t, "starttime": at * 1000, "tokens": [{"label": f"speaker{who}"}]}]}
                for who, at, t in TURNS
            ]
        },
    ],
    "whisper.cpp": [
        {
            "transcription": [
                {"offsets": {"from": at * 1000}, "text": f" {t}", "speaker": str(who)} for who, at, t in TURNS
            ]
        }
    ],
}


@pytest.mark.parametrize(("name", "number"), [(name, n) for name, each in EXPORTS.items() for n in range(len(each))])
def test_every_recogniser_gives_the_same_call(write, caplog, name, number):
    caplog.set_level("INFO")
    [dialogue] = dt.read(write("a.json", json.dumps(EXPORTS[name][number])))
    first, second, third = dialogue.utterances
    assert [u.text for u in dialogue.utterances] == [text for _, _, text in TURNS]
    assert [u.time for u in dialogue.utterances] == ["00:00:01.500", "00:00:03", "00:00:06"]
    assert first.speaker and second.speaker and first.speaker == third.speaker != second.speaker
    assert name in caplog.text


def test_words_without_speakers_are_cut_into_sentences(said):
    content = json.dumps({"results": {"items": [*transcribed(WORDS)]}})
    assert said("a.json", content) == [(None, text) for _, _, text in TURNS]


def test_japanese_words_are_joined_without_spaces_or_readings(said):
    words = google(
        [(0, 0, "月謝|ゲッシャ"), (0, 0.2, "は|ワ"), (1, 1, "8000|ハッセン"), (1, 1.2, "円|エン")], speakerTag=1
    )
    assert said("a.json", json.dumps({"results": [{"alternatives": [{"words": words}]}]})) == [
        ("1", "月謝は"),
        ("2", "8000円"),
    ]


def test_the_speakers_key_can_be_named(said):
    items = [{"transcript": "a", "channel": n, "speaker": 0, "side": side} for n, side in enumerate(["agent", "user"])]
    content = json.dumps({"results": {"utterances": items}})
    assert said("a.json", content, "speaker", columns={"speaker": "side"}) == [("agent",), ("user",)]


def test_words_that_a_later_result_repeats_count_once(said):
    results = [{"alternatives": [{"words": google(words, speakerTag=1)}]} for words in (WORDS[:3], WORDS)]
    assert said("a.json", json.dumps({"results": results}), "text") == [(text,) for _, _, text in TURNS]


def test_utterances_that_list_their_words_are_not_each_a_call(write):
    turns = [{"speaker": who, "text": t, "words": [{"word": t, "start": at, "end": 9}]} for who, at, t in TURNS]
    [dialogue] = dt.read(write("a.json", json.dumps(turns)))
    assert [u.speaker for u in dialogue.utterances] == ["0", "1", "0"]
