"""A catalogue with house rules starts from the shipped one, and must leave that as it was."""

from msgspec.structs import replace

from necrodesk.model.house_rules import HouseRules
from necrodesk.rules.rulesets import shipped


def test_a_changed_price_is_in_the_groups_catalogue_alone():
    book = shipped("modern")
    price = book.catalogue.goods["lasgun"].price
    dearer = replace(book.catalogue.goods["lasgun"], price=price + 5)
    ours = book.with_house_rules(HouseRules(goods={"lasgun": dearer})).catalogue
    assert (ours.goods["lasgun"].price, book.catalogue.goods["lasgun"].price) == (price + 5, price)
    assert ours.goods.keys() == book.catalogue.goods.keys()
    assert ours.lists.keys() == book.catalogue.lists.keys()


def test_a_changed_subtype_reaches_the_catalogue():
    book = shipped("2026")
    boss = replace(book.catalogue.subtypes["leader"], name="Boss")
    ours = book.with_house_rules(HouseRules(subtypes={"leader": boss})).catalogue
    assert (ours.subtypes["leader"].name, book.catalogue.subtypes["leader"].name) == (
        "Boss",
        "Leader",
    )
