"""Groups common English words by meaning and use, so that a rare word borrows from its like.

    python -m tools.homographs.cluster_words SPACY_MODEL > clusters.txt

Each line of the output is one cluster's words. It is k-means over the model's word vectors.
It needs spaCy and wordfreq.
"""

import argparse

import numpy as np
import spacy
import wordfreq

WORDS, CLUSTERS, ROUNDS = 32_000, 600, 12


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="such as en_core_web_lg")
    vocabulary = spacy.load(parser.parse_args().model, enable=["tok2vec"]).vocab
    rows: dict[str, int] = {}
    for word in wordfreq.iter_wordlist("en"):
        if len(rows) == WORDS:
            break
        if word.isalpha() and word.isascii():
            known = (vocabulary.vectors.find(key=form) for form in (word, word.capitalize()))
            if (row := next((row for row in known if row >= 0), None)) is not None:
                rows[word] = row
    vectors = vocabulary.vectors.data[list(rows.values())]
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    centres = vectors[np.random.default_rng(0).choice(WORDS // 2, CLUSTERS, replace=False)]
    for _ in range(ROUNDS):
        nearest = (vectors @ centres.T).argmax(axis=1)
        centres += np.array([vectors[nearest == n].sum(axis=0) for n in range(CLUSTERS)])
        centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    words = np.array(list(rows))
    for cluster in range(CLUSTERS):
        print(*words[nearest == cluster])


if __name__ == "__main__":
    main()
