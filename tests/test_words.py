from necrodesk.words import with_article


def test_a_name_that_begins_with_a_vowel_takes_an():
    assert with_article("Escher Specialist") == "an Escher Specialist"
    assert with_article("Goliath Specialist") == "a Goliath Specialist"
