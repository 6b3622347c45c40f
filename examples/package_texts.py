"""Writes packages.parquet: Debian's one-line descriptions of packages, and their embeddings.

It reads apt's lists, so it runs on Debian or Ubuntu, and it downloads a model of 90 MB.
It needs `pip install sentence-transformers pandas pyarrow`.
"""

import re
import subprocess

import pandas as pd
from sentence_transformers import SentenceTransformer

SECTIONS = ["admin", "fonts", "games", "graphics", "mail", "net", "science", "sound", "text", "x11"]
FIELDS = re.compile(r"^(Package|Description|Section)(?:-en)?: (.*)", re.MULTILINE)
EACH = 250

listed = subprocess.check_output(["apt-cache", "dumpavail"], encoding="utf-8", errors="replace")
packages = (
    pd.DataFrame(dict(FIELDS.findall(entry)) for entry in listed.split("\n\n"))
    .rename(columns={"Package": "id", "Description": "text", "Section": "section"})
    .replace({"section": {r".*/": ""}}, regex=True)
    .query("section in @SECTIONS")
    .sort_values("id")
    .drop_duplicates("text")
    .sample(frac=1, random_state=0)
    .groupby("section")
    .head(EACH)
)
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
packages["embedding"] = list(model.encode(packages["text"].tolist()))
packages.to_parquet("packages.parquet", index=False)
