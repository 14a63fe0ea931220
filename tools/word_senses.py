"""Builds wres/extraction/kb/senses.txt.gz: the words that name a person, a maker, a place or a topic.

    pip install huggingface-hub safetensors && python -m tools.word_senses

A few words of each sense, written here, teach a linear model over two public models' word vectors. It then
sorts those models' whole vocabularies. Neither model is needed afterwards.
"""

import gzip
import json
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from sklearn.linear_model import LogisticRegression

from wres.extraction.roles.wording import SENSES, SENSES_FILE
from wres.page.values.words import fold

SEEDS = {
    "person": """John Mary David Sarah Michael Emma James Anna Peter Laura Carlos Maria Ahmed Hans Pierre Giovanni
Ivan Olga Jan Pieter Yuki Chen Wang Kim Lee Smith Johnson Brown Miller Davis Garcia Martinez Müller Schmidt Rossi
Dubois Novak Kowalski Jansen Silva Taylor Anderson Thompson Robert Susan Karen Jennifer Kevin Brian Mohammed Singh
Kumar Иван Мария Сергей Александр Иванов Ольга Sophie Lucas Marco Erik Lars Julia Tom Ben Nguyen Murphy Cohen""",
    "maker": """Google Microsoft Sony Samsung Nike Toyota BMW Siemens Philips Amazon Intel IBM Nintendo Reuters BBC
CNN Ford Honda Netflix Adidas Bosch Dell Oracle Boeing Disney Ltd Inc GmbH LLC Corporation Company Records Studios
Press""",
    "place": """London Paris Berlin Madrid Rome Tokyo Chicago Houston Toronto Sydney Amsterdam Utrecht Antwerpen
München Hamburg Lyon Milano Barcelona Lisboa Warszawa Praha Wien Mumbai Delhi Shanghai Lagos Nairobi Texas
California Ohio Ontario Bavaria Queensland France Germany Brazil India Japan Kenya Canada Deutschland Nederland
España Europe Asia Africa Manchester Leeds Denver Seattle Boston Москва Россия Киев Казань Dubai Cairo Istanbul
Lima Bogotá Springfield Brooklyn 东京 上海 中国 美国 广东 香港 東京 日本""",
    "topic": """Sports News Politics Business Technology Health Science Travel Food Music Education Fashion Comedy
Drama Action Horror Finance Design Culture Entertainment Lifestyle Opinion Marketing Security Hardware Software
Furniture Clothing Surgery Medicine Engineering Nature History Art Games Football Economy Report Article Review
Video Journal Hospital Restaurant Politik Wirtschaft Kultur Gesundheit Nieuws Muziek Politique Santé Économie
Deportes Cultura Salud Новости Спорт Политика Музыка sports politics technology health science travel food music
fashion comedy finance design 新闻 体育 科技 娱乐 教育 音乐""",
    "none": """the of and with from this that are was have more read view add buy free new now only best all your
our see get here save share open close show next click about very good great small large red blue first last per
day week Read View Add Buy Free New Now Only Best More See Get Save Share Open Show Next The This With From
Download Details Price Total Top und der mit mehr jetzt Mehr van het meer pour avec plus voir para con más ver для
это еще через 更多 查看 没有 可以 shipping delivery available sold order""",
}
# Both are under the Apache License 2.0.
MODELS = (
    "google-bert/bert-base-multilingual-cased",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
)
_HAN = re.compile("[\u3400-\u9fff]+")


def word_vectors(model: str) -> tuple[list[str], np.ndarray]:
    """Of the tokens that start a word, centred and of length 1."""
    tokens = json.loads(Path(hf_hub_download(model, "tokenizer.json")).read_bytes())["model"]["vocab"]
    if isinstance(tokens, list):
        tokens = {t.lstrip("▁"): at for at, (t, _) in enumerate(tokens) if t[0] == "▁" or _HAN.fullmatch(t)}
    words = [word for word in tokens if word.isalpha() and len(word) > 1]
    weights = safe_open(hf_hub_download(model, "model.safetensors"), "np")
    [name] = [name for name in weights.keys() if name.endswith("word_embeddings.weight")]  # noqa: SIM118
    vectors = weights.get_tensor(name)[[tokens[word] for word in words]]
    vectors -= vectors.mean(axis=0)
    return words, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def chances(model: str) -> dict[str, np.ndarray]:
    """For each folded word, that of each sense in SEEDS. Values mostly have a capital, so that form counts."""
    words, vectors = word_vectors(model)
    row = {word: at for at, word in enumerate(words)}
    seeds = [(row[w], sense) for sense, text in enumerate(SEEDS.values()) for w in text.split() if w in row]
    rows, senses = zip(*seeds, strict=True)
    found = LogisticRegression(C=20, max_iter=500).fit(vectors[list(rows)], senses).predict_proba(vectors)
    return {fold(word): found[row[word]] for word in sorted(words, key=str.istitle)}


def build() -> None:
    by_word = defaultdict(list)
    for model in MODELS:
        for word, each in chances(model).items():
            by_word[word].append(each)
    mean = {word: dict(zip(SEEDS, np.mean(each, axis=0), strict=True)) for word, each in by_word.items()}
    lines = (" ".join(sorted(word for word in mean if mean[word][sense] > 0.5)) for sense in SENSES)
    SENSES_FILE.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    build()
