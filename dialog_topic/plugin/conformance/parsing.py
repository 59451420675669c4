"""Checks for the components that turn text into tokens and vectors."""

from typing import Any, get_args

import numpy as np

from dialog_topic.core.dialogue import Pos, Token
from dialog_topic.plugin.conformance.rules import expect, must, must_have, must_repeat, same
from dialog_topic.plugin.conformance.sample import AWKWARD, TEXTS


def check_tokenizer(tokenizer: Any) -> None:
    must_have(tokenizer, "tokenize")
    with must(tokenizer, "be made with no words"):
        made = tokenizer()
    with must(tokenizer, "give a list of Tokens for any text, each with a surface, a lemma and a known `pos`"):
        for text in TEXTS + AWKWARD:
            tokens = made.tokenize(text)
            expect(isinstance(tokens, list), type(tokens))
            for token in tokens:
                expect(isinstance(token, Token) and token.surface.strip() and token.lemma, repr(token))
                expect(token.pos in get_args(Pos), repr(token))
    with must(tokenizer, "give surfaces that spell the text, in NFKC and lower case"):
        spelt = "".join(token.surface for token in made.tokenize("ﾎﾃﾙの料金は Ｗｅｂ Price です"))
        expect(spelt.replace(" ", "") == "ホテルの料金はwebpriceです", spelt)
    with must(tokenizer, "keep the given words whole"):
        tokens = tokenizer(["朝食プラン", "Late Checkout"]).tokenize("朝食ﾌﾟﾗﾝと late checkout です")
        surfaces = [token.surface for token in tokens]
        expect({"朝食プラン", "late checkout"} <= set(surfaces), surfaces)
    must_repeat(tokenizer, made.tokenize, [text * 20 for text in TEXTS])


def check_encoder(encoder: Any, option: str | None = None) -> None:
    """`option` is what would follow the colon in `--encoder name:option`."""
    must_have(encoder, "encode")
    with must(encoder, "be made from an option and a sample"):
        made = encoder(option, TEXTS)
    with must(encoder, "give an array with a row of length 1 for each text"):
        vectors = made.encode(TEXTS)
        expect(vectors.ndim == 2 and len(vectors) == len(TEXTS), f"shape {vectors.shape}")
        expect(same(lengths := np.linalg.norm(vectors, axis=1), np.ones(len(TEXTS))), f"lengths {lengths}")
    with must(encoder, "give finite vectors for any text"):
        awkward = made.encode(AWKWARD)
        expect(awkward.shape == (len(AWKWARD), vectors.shape[1]) and np.isfinite(awkward).all(), awkward)
    with must(encoder, "give a text the same vector alone as in a batch"):
        expect(same(vectors, np.vstack([made.encode([text]) for text in TEXTS])), "they differ")
    with must(encoder, "be made again from its `option` alone"):
        expect(isinstance(made.option, str), f"option {made.option!r}")
        expect(same(vectors, encoder(made.option or None, ()).encode(TEXTS)), "the vectors differ")
    must_repeat(encoder, made.encode, [[text] for text in TEXTS])
