import unicodedata

import pytest

from csl_ros.text import join_tokens, tokenize


def words(text):
    return [token.text for token in tokenize(text)]


@pytest.mark.parametrize(
    "variant",
    [
        "Take the RED cube.",
        "  take\tthe red  cube!! ",
        "“take the red cube”",
        "\ufefftake the red cu\u00adbe",
    ],
)
def test_case_spacing_and_punctuation_make_no_difference(variant):
    assert words(variant) == ["take", "the", "red", "cube"]


@pytest.mark.parametrize("word", ["किताब", "கோப்பை", "كِتَاب", "été", "việt"])
def test_combining_marks_stay_in_their_word(word):
    assert words(unicodedata.normalize("NFD", word)) == [unicodedata.normalize("NFC", word)]


@pytest.mark.parametrize("apostrophe", ["'", "\u2019", "\u02bc"])
def test_every_apostrophe_splits_alike(apostrophe):
    assert words(f"l{apostrophe}orange") == ["l", "orange"]


def test_unspaced_scripts_are_split_into_characters_and_joined_again():
    tokens = tokenize("把红杯 move 2 コップ")
    assert [token.text for token in tokens] == ["把", "红", "杯", "move", "2", "コ", "ッ", "プ"]
    assert join_tokens(tokens) == "把红杯 move 2 コップ"


def test_thai_vowel_signs_stay_on_their_consonant():
    assert words("สีน้ำ")[0] == "สี"


def test_no_letter_or_mark_is_lost_in_fifteen_languages(shared_data):
    corpus = (shared_data / "languages" / "2019_TCDS_15languages.txt").read_text(encoding="utf-8")
    sentences = [
        line.partition(";")[2] for line in corpus.splitlines() if ";" in line and line[0] != "#"
    ]
    assert len(sentences) > 300
    for sentence in sentences:
        folded = unicodedata.normalize("NFKC", sentence).lower().replace("i\u0307", "i")
        letters = [each for each in folded if unicodedata.category(each)[0] in "LMN"]
        assert "".join(words(sentence)) == "".join(letters)
        assert words(join_tokens(tokenize(sentence))) == words(sentence)
