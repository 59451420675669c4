import pickle

import pytest

import dialog_topic as dt
from dialog_topic.language.names import Roles, is_personal

AGENTS = """Customer Service; Guest Services; Client Relations; Customer Success Manager; CUSTOMER_CARE;
CustomerSupport; Customer Happiness; Human Agent; AI; ai; AI Assistant; Acme AI; Agent Smith; Sales Rep; OP1; OP 佐藤;
Kim Lee | Support; agent (Christopher Guest); カスタマーサポート; お客様相談室; 顧客担当; お客様 センター;
ｵﾍﾟﾚｰﾀｰ(鈴木)"""
USERS = """Customer; customer_2; Guest; Guest 1041; Kim Lee (Guest); Customer Lawrence; Returning Customer; お客様A;
user (Ai Tanaka); Ai (customer); user (Kim | Support); お客様（阿部）; Human; CU"""
NOBODY = "Ai Tanaka; Tanaka Ai; Tanaka, Ai; AI TANAKA; Christopher Guest; Cu Nguyen; Op de Beeck; Talbot; お客様番号; B"


@pytest.mark.parametrize(("names", "role"), [(AGENTS, "agent"), (USERS, "user"), (NOBODY, None)], ids=range(3))
def test_a_role_comes_from_the_whole_name(names, role):
    assert [name for name in map(str.strip, names.split(";")) if Roles({})(name) != role] == []


def test_a_listed_name_wins_however_it_is_spaced():
    role = Roles({"agent": ["佐藤 太郎"], "user": ["Support"]})
    assert [role("佐藤太郎"), role("佐藤　太郎"), role("support")] == ["agent", "agent", "user"]


def test_a_department_is_no_operator():
    names = ["Customer Service", "オペレーター", "お客様相談室", "Agent 7", "オペレーター(鈴木)", "佐藤"]
    assert list(filter(is_personal, names)) == names[3:]


def test_the_operator_travels_to_a_worker():
    assert pickle.loads(pickle.dumps(dt.Dialogue("a", (), "a.csv", "佐藤"))).operator == "佐藤"
