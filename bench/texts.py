"""Real texts: the one-line descriptions of Debian's packages, as embeddings and as TF-IDF rows."""

import re
import subprocess

import numpy as np
from datasets import CACHE
from numpy.typing import NDArray
from scipy import sparse

MODEL = "Xenova/all-MiniLM-L6-v2"


def descriptions() -> list[str]:
    """The distinct ones among the packages that apt knows, in random order."""
    index = subprocess.check_output(["apt-cache", "dumpavail"], text=True)
    distinct = sorted(set(re.findall(r"^Description(?:-en)?: (.+)$", index, re.MULTILINE)))
    return [distinct[i] for i in np.random.default_rng(0).permutation(len(distinct))]


def embed(texts: list[str]) -> NDArray[np.float32]:
    """The mean of each text's token vectors, at length 1, as sentence-transformers gives it."""
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()
    model = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
    tokens = [tokenizer.encode(text, padding=None).ids for text in texts]
    lengths = np.array([len(ids) for ids in tokens])
    vectors = np.empty((len(texts), 384), np.float32)
    # Texts of one length need no padding.
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.array_split(alike, len(alike) // 64 + 1):
            ids = np.array([tokens[i] for i in batch])
            given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            vectors[batch] = model.run(None, given)[0].mean(axis=1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def text_embeddings() -> NDArray[np.float32]:
    path = CACHE / "text-embeddings.npy"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        np.save(path, embed(descriptions()))
    return np.load(path)


def text_tfidf() -> sparse.csr_matrix:
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(dtype=np.float32).fit_transform(descriptions())
