"""The commands whose output is pinned. Each runs in a release's folder, and writes the file that names it."""

OUTPUTS = {
    "extract.jsonl": "extract page.wres gone.html --kb knowledge.toml",
    "extract.json": "extract page.wres",
    "extract.csv": "extract page.wres",
    "entities.json": "entities page.wres",
    "entities-ld.json": "entities page.wres --format jsonld",
    "cluster.json": "cluster page.wres",
    "filter.jsonl": "filter page.wres closed.wres",
    "merge.jsonl": "merge outputs/extract.json outputs/extract.csv mine.csv",
    "merge.csv": "merge outputs/extract.json mine.csv",
    "features.csv": "features page.wres --set wres",
    "aljabary.csv": "features page.wres --set aljabary",
}
