"""`tf.keras.preprocessing.text`, which numbers words in plain lists and dicts."""

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

__all__ = ["Tokenizer", "text_to_word_sequence"]

_PUNCTUATION = '!"#$%&()*+,-./:;<=>?@[\\]^_`{|}~\t\n'


def text_to_word_sequence(
    input_text: str, filters: str = _PUNCTUATION, lower: bool = True, split: str = " "
) -> list[str]:
    text = input_text.lower() if lower else input_text
    return [word for word in text.translate(dict.fromkeys(map(ord, filters), split)).split(split) if word]


@dataclass(eq=False, repr=False)
class Tokenizer:
    """Numbers words from 1, the commonest first. Only those below `num_words` are used in sequences."""

    num_words: int | None = None
    filters: str = _PUNCTUATION
    lower: bool = True
    split: str = " "
    char_level: bool = False
    oov_token: str | None = None

    def __post_init__(self) -> None:
        self.document_count = 0
        self.word_counts: OrderedDict[str, int] = OrderedDict()
        self.word_docs: defaultdict[str, int] = defaultdict(int)
        self.word_index: dict[str, int] = {}
        self.index_word: dict[int, str] = {}

    def _words(self, text: str | list[str]) -> list[str]:
        if self.char_level or isinstance(text, list):
            return [word.lower() if self.lower else word for word in text]
        return text_to_word_sequence(text, self.filters, self.lower, self.split)

    def fit_on_texts(self, texts: Iterable[str | list[str]]) -> None:
        for text in texts:
            self.document_count += 1
            for word, count in Counter(self._words(text)).items():
                self.word_counts[word] = self.word_counts.get(word, 0) + count
                self.word_docs[word] += 1
        words = [word for word, _ in Counter(self.word_counts).most_common()]
        ranked = words if self.oov_token is None else [self.oov_token, *words]
        self.word_index = {word: number for number, word in enumerate(ranked, 1)}
        self.index_word = {number: word for word, number in self.word_index.items()}

    def _usable(self, numbers: Iterable[int | None]) -> list[int]:
        """An unknown or rare word becomes the `oov_token`, or is left out."""
        unknown = None if self.oov_token is None else self.word_index.get(self.oov_token)
        known = (
            n if n in self.index_word and not (self.num_words and n >= self.num_words) else unknown for n in numbers
        )
        return [number for number in known if number is not None]

    def texts_to_sequences(self, texts: Iterable[str | list[str]]) -> list[list[int]]:
        return [self._usable(map(self.word_index.get, self._words(text))) for text in texts]

    def sequences_to_texts(self, sequences: Iterable[Iterable[int]]) -> list[str]:
        return [" ".join(self.index_word[n] for n in self._usable(map(int, numbers))) for numbers in sequences]
