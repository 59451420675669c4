"""Words in Latin script. MeCab takes them all for nouns, so they are told apart here."""

from dialog_topic.core.dialogue import Pos, Token
from dialog_topic.language.normalisation import bare, stem

FILLERS = frozenset("ah er erm hm hmm huh mhm mm nope oh ok okay uh um umm wow yeah yep yes yup".split())  # noqa: SIM905
FUNCTION_WORDS = frozenset(
    """a about above after again all also am an and another any anything are aren't as at be because been before being
    below between both but by can can't cannot could couldn't did didn't do does doesn't doing don't during each either
    else ever few for from had hadn't has hasn't have haven't having he he's her here here's hers him his how i i'd i'll
    i'm i've if in into is isn't it it'll it's its just let let's may me might mine more most much must my myself no nor
    not now of on once only onto or other our ours own please quite really same shall she she's should shouldn't so some
    something such than that that'll that's the their theirs them then there there's these they they'd they'll they're
    they've this those though through to too until upon us very was wasn't we we'd we'll we're we've were weren't what
    what's when where where's whether which while who who's whom whose why will with won't would wouldn't yet you you'd
    you'll you're you've your yours yourself""".split()  # noqa: SIM905
)


def english_token(word: str) -> Token:
    """A lower-case word with its stem. Without a tagger, every content word counts as a noun.

    >>> english_token("flights")
    Token(surface='flights', lemma='flight', pos='noun', reading='')
    """
    if FILLERS.issuperset(word.split("-")):
        return Token(word, word, "filler")
    if word in FUNCTION_WORDS:
        return Token(word, word, "function")
    if word[0].isdigit():
        return Token(word, word, "number")
    if not word[0].isalpha():
        return Token(word, word, symbol_class(word))
    return Token(word, stem(bare(word)), "noun")


def symbol_class(word: str) -> Pos:
    """The class of what no dictionary knows. Hangul and emoji say something, unlike punctuation.

    >>> symbol_class("배송"), symbol_class("👍"), symbol_class("→")
    ('noun', 'adverb', 'symbol')
    """
    if any(letter.isalpha() and not "ぁ" <= letter <= "ヿ" for letter in word):
        return "noun"
    return "adverb" if any("✅" <= sign <= "➿" or sign >= "🌀" for sign in word) else "symbol"
