"""Names as people type them: labels, headers and speakers match whatever their width, case or padding."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from dialog_topic.core.dialogue import Role

USUAL_NAMES: dict[Role, str] = {
    "agent": "agent operator assistant bot chatbot ai system staff support rep representative advisor adviser clerk "
    "helpdesk receptionist concierge オペレーター オペレータ op 担当者 担当 スタッフ 店員 受付 係員 応対者 "
    "エージェント アシスタント ボット システム コミュニケーター 営業 サポート 窓口 ヘルプデスク",
    "user": "user customer client caller guest visitor human "
    "お客様 お客さま お客さん 客 顧客 ユーザー ユーザ カスタマー 利用者 相談者 cu",
}
INITIALS = ("ai", "op", "cu")  # also given names, so beside another word they count only in capitals
SURNAMES = ("guest",)

_USUAL_ROLES = {name: role for role, names in USUAL_NAMES.items() for name in names.split()}
_WORD = re.compile(r"[A-Z]?[a-zß-ÿ]+|[A-Z]+(?![a-z])|[^\W\d_A-Za-z]+")
_PART = re.compile(r"[()\[\]<>【】|/:,@]|\s[-–—]\s")
# Japanese has no spaces: a compound ends in its role, or is a customer's word followed by what serves them.
_COMPOUND = re.compile(
    r"(お客様|お客さま|顧客|カスタマー|ユーザー?)(.+)|(.+?)(オペレーター?|担当者?|スタッフ|サポート|窓口|ボット)"
)
_SERVICE = re.compile(
    r"services?|svc|care|success|relations|help|desk|team|cent(er|re)|line|hotline|office|dept|affairs|sales|billing"
    r"|accounts|resources|loyalty|liaison|advoca(te|cy)|manager|officer|associate|executive|engineer|expert|lead"
    r"|champion|partner|contact|[ei]nquiries|experience|assistance|specialist|onboarding"
    r"|\w{5,}(tions?|ness|ments?|ship|ator|tant)"
    r"|.*(相談|センター|サービス|サポート|サクセス|ケア|デスク|対応|担当者?|窓口|係|課|室)"
)


def fold(name: str) -> str:
    """The form in which two spellings of a name are equal.

    >>> fold(" Ｐrice "), fold("1.0"), fold("1.10")
    ('price', '1', '1.10')
    """
    return re.sub(r"^(\d+)\.0$", r"\1", unicodedata.normalize("NFKC", name).strip().casefold())


@lru_cache(maxsize=4096)
def unspaced(name: str) -> str:
    """The form in which two spellings of a person's name are equal."""
    return "".join(fold(name).split())


class Spellings:
    """Gives each person's name as it was first spelt.

    >>> list(map(Spellings(), ["佐藤　太郎", "佐藤太郎", None]))
    ['佐藤 太郎', '佐藤 太郎', None]
    """

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def __call__(self, name: str | None) -> str | None:
        return self._first.setdefault(unspaced(name), " ".join(name.split())) if name else None


class Roles:
    """Tells a speaker's role from the scenario's `speakers`, or else from the name as a whole.

    >>> role = Roles({"agent": ["佐藤"]})
    >>> role("佐藤"), role("Customer 2"), role("オペレーター(鈴木)"), role("Customer Service"), role("Ai Tanaka")
    ('agent', 'user', 'agent', 'agent', None)
    """

    def __init__(self, speakers: Mapping[Role, Iterable[str]]) -> None:
        self._named = {unspaced(name): role for role, names in speakers.items() for name in names}

    def __call__(self, speaker: str | None) -> Role | None:
        return self._named.get(unspaced(speaker)) or usual_role(speaker) if speaker else None


@lru_cache(maxsize=4096)
def usual_role(name: str) -> Role | None:
    """The role that a name states, in the first of its parts that states one: `Kim (customer)`, `Support | Kim`."""
    name = unicodedata.normalize("NFKC", name)
    if len(words := _WORD.findall(name)) == 1 and fold(words[0]) in _USUAL_ROLES:
        return _USUAL_ROLES[fold(words[0])]
    shouted = name.isupper() and name.isascii()
    return next(filter(None, (_role_of(_words(part, shouted)) for part in _PART.split(name))), None)


def is_personal(name: str) -> bool:
    """Whether a name tells one agent from another, as `Agent 7` does and `Customer Service` does not."""
    words = _words(unicodedata.normalize("NFKC", name), shouted=False)
    nameless = all(word in _USUAL_ROLES or _SERVICE.fullmatch(word) for word in words)
    return any(map(str.isdecimal, name)) or not (usual_role(name) and nameless)


def _words(part: str, shouted: bool) -> list[str]:
    """In lower case, and with "" for a person's name that only looks like a role."""
    words: list[str] = []
    for written in _WORD.findall(part):
        word = written.casefold()
        if (word in INITIALS and (shouted or not written.isupper())) or (word in SURNAMES and words):
            words.append("")
        elif word not in _USUAL_ROLES and (compound := _COMPOUND.fullmatch(word)):
            words += filter(None, compound.groups()) if compound[3] or _SERVICE.fullmatch(compound[2]) else [word]
        else:
            words.append(word)
    return words


def _role_of(words: list[str]) -> Role | None:
    """The last word for a role decides, as in `human agent`. One who serves customers is an agent."""
    role: Role | None = None
    for word in words:
        role = _USUAL_ROLES.get(word) or ("agent" if role and _SERVICE.fullmatch(word) else role)
    return role
