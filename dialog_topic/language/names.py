"""Names as people type them: labels, headers and speakers match whatever their width, case or padding."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from dialog_topic.core.dialogue import Role

USUAL_NAMES: dict[Role, str] = {
    "agent": "agent operator assistant bot chatbot ai system staff support rep representative advisor clerk "
    "オペレーター オペレータ op 担当者 担当 スタッフ 店員 受付 係員 応対者 エージェント アシスタント ボット "
    "システム コミュニケーター 営業",
    "user": "user customer client caller guest visitor human "
    "お客様 お客さま お客さん 客 顧客 ユーザー ユーザ カスタマー 利用者 相談者 cu",
}
_USUAL_ROLES = {name: role for role, names in USUAL_NAMES.items() for name in names.split()}


def fold(name: str) -> str:
    """The form in which two spellings of a name are equal.

    >>> fold(" Ｐrice "), fold("1.0"), fold("1.10")
    ('price', '1', '1.10')
    """
    return re.sub(r"^(\d+)\.0$", r"\1", unicodedata.normalize("NFKC", name).strip().casefold())


class Roles:
    """Tells a speaker's role from the scenario's `speakers`, or else from the usual names.

    >>> role = Roles({"agent": ["佐藤"]})
    >>> role("佐藤"), role("Customer 2"), role("オペレーター(鈴木)"), role("B")
    ('agent', 'user', 'agent', None)
    """

    def __init__(self, speakers: Mapping[Role, Iterable[str]]) -> None:
        self._named = {fold(name): role for role, names in speakers.items() for name in names}

    def __call__(self, speaker: str | None) -> Role | None:
        if not speaker:
            return None
        name, usual = _look_up(speaker)
        return self._named.get(name, usual)


@lru_cache(maxsize=4096)
def _look_up(speaker: str) -> tuple[str, Role | None]:
    name = fold(speaker)
    roles = {_USUAL_ROLES[part] for part in re.split(r"[\W\d_]+", name) if part in _USUAL_ROLES}
    return name, roles.pop() if len(roles) == 1 else None
