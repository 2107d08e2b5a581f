"""Vectors from character n-grams, which need no embedding model and match across slips and word forms."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from agent.understand.text import is_han, split

Vectors = NDArray[np.float32]
SIZE = 2048


def embed_ngrams(texts: Sequence[str]) -> Vectors:
    vectors = np.zeros((len(texts), SIZE), np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        vector[[crc32(gram.encode()) % SIZE for gram in _list_grams(text)]] = 1
    return vectors


def weigh_rarity(documents: Vectors) -> Vectors:
    """For queries alone, so that a stored vector depends on nothing but its own text."""
    return np.log1p(len(documents) / (1 + np.count_nonzero(documents, axis=0))).astype(np.float32)


def unit(vectors: Vectors) -> Vectors:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def _list_grams(text: str) -> set[str]:
    words = [word for word in split(text.replace("_", " ")) if word.isalnum()]
    grams = set(words)
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if is_han(word):
            grams.add(word + following if is_han(following) else word)
        else:
            grams.update(f" {word} "[at : at + 3] for at in range(len(word)))
    return grams
