import dialog_topic as dt
from dialog_topic import api


def test_the_package_lists_and_offers_the_public_names_and_no_others():
    everything = {}
    exec("from dialog_topic import *", everything)
    assert all(everything[name] is getattr(api, name) for name in api.__all__)
    assert set(api.__all__) <= set(dir(dt))
    assert not hasattr(dt, "trian")
