import pytest

import dialog_topic as dt
from dialog_topic.files.decoding import decode
from dialog_topic.files.writing import check_writable, replacing


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").write_bytes(b"old")
    return tmp_path / "old"


def test_a_file_is_replaced_only_once_the_new_one_is_whole(old):
    old.chmod(0o600)
    with replacing(old) as file:
        file.write(b"new")
        file.flush()
        assert old.read_bytes() == b"old"
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o600)


@pytest.mark.parametrize(
    ("failure", "raised"), [(KeyboardInterrupt, KeyboardInterrupt), (OSError(28, "No space"), dt.DialogTopicError)]
)
def test_a_failed_write_leaves_the_old_file_and_no_draft(old, failure, raised):
    with pytest.raises(raised), replacing(old) as file:
        file.write(b"ne")
        raise failure
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]


def test_a_link_is_written_through(old):
    (link := old.with_name("link")).symlink_to(old)
    with replacing(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert old.read_bytes() == b"new"


@pytest.mark.parametrize(("name", "problem"), [("old", "old: is read-only"), ("new", "the folder .* is read-only")])
def test_a_read_only_place_is_refused_beforehand(old, monkeypatch, name, problem):
    monkeypatch.setattr("os.access", lambda *_: False)  # permissions do not bind root
    with pytest.raises(dt.DialogTopicError, match=problem):
        check_writable(old.with_name(name))


@pytest.mark.parametrize(
    ("saved", "named"),
    [("cp932", "Shift_JIS"), ("utf-8", "cp932"), ("utf-8-sig", "utf-16"), ("utf-16-le", "utf-16-le")],
)
def test_a_named_encoding_is_for_the_files_that_are_not_utf8(saved, named):
    assert decode("①はい\n".encode(saved), named) == "①はい\n"


def test_a_named_encoding_of_seven_bits_is_not_taken_for_utf8():
    assert decode("はい".encode("iso-2022-jp"), "iso-2022-jp") == "はい"


@pytest.mark.parametrize(("said", "saved"), [("はい", "cp932"), ("はい", "euc_jp"), ("Café’s déjà vu", "cp1252")])
def test_one_short_utterance_among_ascii_is_enough_to_tell_the_encoding(said, saved):
    text = f"source,dialogue,index,time,speaker,text,label,live,confidence\ncalls.jsonl,a,1,,,{said},fees,fees,1.0\n"
    assert decode(text.encode(saved)) == text
