import asyncio
import json
import subprocess
import sys

import pytest
from PIL import Image
from playwright.async_api import async_playwright

import wres
from tests.commands.running import lines_of, titles_in
from tests.ranking_pages import BIRDS, bird_table
from wres.loading.browser.chromium import find_chromium

pytestmark = pytest.mark.slow


@pytest.fixture
def birds(tmp_path):
    (tmp_path / "birds.html").write_text(bird_table())
    return tmp_path / "birds.html"


def _titles(extraction):
    return [item.title for item in extraction.rankings[0].items]


def test_a_frame_has_one_row_an_item(birds):
    frame = wres.extract(birds).to_pandas()
    assert list(frame["title"]) == BIRDS[:8]
    assert list(frame["price"]) == [rank + 0.5 for rank in range(1, 9)]


def test_it_works_in_a_running_event_loop_and_on_a_held_page(birds):
    async def notebook():
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=find_chromium())
            page = await browser.new_page()
            await page.goto(birds.as_uri())
            return wres.extract(birds), await wres.extract_async(page)

    assert list(map(_titles, asyncio.run(notebook()))) == [BIRDS[:8]] * 2


def test_a_held_page_of_the_sync_api_and_no_jvm(birds):
    code = f"""
import sys, wres
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path={find_chromium()!r}).new_page()
    page.goto({birds.as_uri()!r})
    print(wres.extract(page).rankings[0].items[0].title)
print("jpype" in sys.modules and sys.modules["jpype"].isJVMStarted())
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.stdout.splitlines() == [BIRDS[0], "False"], done.stderr


def test_one_page_raises_and_a_batch_goes_on(birds, tmp_path):
    with pytest.raises(wres.InputError, match="no such file"):
        wres.extract(tmp_path / "gone.html")
    gone, found = wres.extract_many([tmp_path / "gone.html", birds])
    assert (gone.error.kind, _titles(found)) == ("not-found", BIRDS[:8])


def test_a_saved_pages_scripts_run_only_if_it_has_no_list():
    again = "<script>const body = document.querySelector('tbody'); body.innerHTML += body.innerHTML</script>"
    saved, empty = bird_table(after=again), f"<script>document.write({json.dumps(bird_table())})</script>"
    recipe = wres.make_recipe(saved)
    for settings in ({}, {"recipe": recipe}):
        results = [
            *wres.extract_many([saved, empty], **settings),
            *(wres.extract(each, **settings) for each in (saved, empty)),
        ]
        assert list(map(_titles, results)) == [BIRDS[:8]] * 4
    assert len(wres.entities(saved)["tables"][0]["rows"]) == 8


def test_an_overlay_is_drawn(birds, tmp_path):
    wres.extract(birds, overlay=tmp_path / "seen.png")
    with Image.open(tmp_path / "seen.png") as picture:
        colourful = [
            colour
            for _, colour in picture.convert("RGB").getcolors(1 << 24)
            if max(colour) - min(colour) > 60
        ]
        assert picture.width >= 1280
        assert colourful


def test_a_vote_of_weka_classifiers_can_be_trained_and_used(wres, birds, tmp_path):
    from tests.experiment_runs import copy_small_pages

    vote = "Vote -B weka.classifiers.trees.J48 -B weka.classifiers.trees.REPTree"
    pages, model = copy_small_pages(tmp_path / "pages", 12), tmp_path / "vote.wresmodel"
    status, _, errors = wres("train", pages, "--no-bundled", "--folds", 0, "--classifier", vote, "-o", model)
    assert status == 0, errors
    [line] = lines_of(wres("extract", birds, "--model", model)[1])
    assert titles_in(line) == BIRDS[:8]


def test_markup_goes_through_entities_merge_and_diff():
    old, new = bird_table(), bird_table(BIRDS[1:9])
    before, after = wres.extract_many([old, new])
    assert wres.merge(before, after)[0].title == BIRDS[1]
    changes = {change.title: change for change in wres.diff(before, new)}
    assert (changes[BIRDS[0]].change, changes[BIRDS[8]].change) == ("removed", "added")
    assert changes[BIRDS[1]].fields["price"] == (2.5, 1.5)
    assert len(wres.entities(old)["tables"][0]["rows"]) == 8
    assert wres.entities(old, json_ld=True)["@graph"][0]["hasPart"][-1]["@type"] == "Table"
