from dialog_topic.core import memo


def test_a_memo_works_each_answer_out_once_and_stays_within_its_size(monkeypatch):
    monkeypatch.setattr(memo, "SIZE", 3)
    asked = []
    doubled = memo.Memo(lambda n: asked.append(n) or 2 * n)
    assert [doubled[n] for n in (1, 2, 1, 2)] == [2, 4, 2, 4]
    assert asked == [1, 2]
    assert all(doubled[n] == 2 * n and len(doubled) <= 3 for n in range(10))
