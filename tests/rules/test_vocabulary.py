import pytest

from rules.vocabulary import fold, natural_order


@pytest.mark.parametrize(("one", "other"), [("AÇÃO", "acao"), ("Ёжик", "ежик"), ("e\u0301", "é")])
def test_case_and_accents_do_not_tell_words_apart(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(("one", "other"), [("мой", "мои"), ("검술", "궁술")])
def test_letters_that_merely_decompose_do(one, other):
    assert fold(one) != fold(other)


def test_names_sort_as_people_expect():
    names = ["Zé", "thug 10", "Thug 2", "Ágata"]
    assert sorted(names, key=natural_order) == ["Ágata", "Thug 2", "thug 10", "Zé"]
