import numpy as np
import pytest
from scipy import sparse
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score, mutual_info_score
from sklearn.preprocessing import normalize

import dialog_topic as dt
from dialog_topic.builtin.extractors import paper
from dialog_topic.builtin.extractors.paper import PaperExtractor


def test_only_users_questions_are_clustered(parse):
    said = parse(
        "user: 拝観料はいくらですか", "agent: 拝観料ですか", "user: 拝観料は高いです", "user: 拝観料は要りますか"
    )
    assert PaperExtractor().extract([said]) == [[0, None, None, 0]]


def test_names_and_numbers_count_as_their_class(parse):
    [[kyoto, nara, five, six]] = PaperExtractor().extract([parse("京都ですか", "奈良ですか", "5ですか", "6ですか")])
    assert kyoto == nara != five == six


def test_context_moves_a_question_that_only_a_general_word_held(parse):
    things = ["温泉", "駐車場", "朝食", "売店", "金庫", "送迎", "食堂", "庭園"]
    asked = [parse(f"user: {thing}はありますか", *[f"user: {thing}ですか"] * 2) for thing in things]
    vague = [parse(f"user: {thing}って", "agent: はい", "user: ありますか") for thing in things[:2]]
    first, *_, last = PaperExtractor().rounds([*asked, *vague])
    assert first[-2][2] == first[-1][2]
    assert last[-2][2] == last[0][1] != last[-1][2] == last[1][1]


def test_clusters_agree_with_scikit_learns_group_average():
    rows = normalize(np.random.default_rng(0).random((300, 40)) ** 30)
    by_distance, by_count = paper.cut(sparse.csr_matrix(rows), 7)
    for found, count, distance in ((by_count, 7, None), (by_distance, None, paper.CUT)):
        oracle = AgglomerativeClustering(count, distance_threshold=distance, metric="cosine", linkage="average")
        assert adjusted_rand_score(oracle.fit_predict(rows), found) == 1


def test_ties_do_not_cost_clusters():
    assert len(set(paper.cut(sparse.csr_matrix(np.eye(12)), 5)[1])) == 5


def test_information_agrees_with_scikit_learn():
    has, inside = np.random.default_rng(0).random((2, 50)) < 0.4
    found = paper.information((has & inside).sum(), inside.sum(), has.sum(), 50)
    assert found == pytest.approx(mutual_info_score(has, inside))


def test_a_corpus_without_questions_is_explained(parse):
    with pytest.raises(dt.DialogTopicError, match="there are none; use the default method"):
        PaperExtractor().extract([parse("駐車場があります")])


def test_too_many_questions_are_refused_before_any_clustering(parse):
    with pytest.raises(dt.DialogTopicError, match="10,001 questions is over the limit of 10,000"):
        PaperExtractor().extract([parse("駐車場はありますか")] * 10_001)
