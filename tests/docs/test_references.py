"""Whatever a page names exists: links, files, modules and settings."""

import re
from urllib.parse import unquote, urlsplit

from bot.settings import Settings
from tests.docs.pages import PAGES, ROOT, Page, each_page

VARIABLE = re.compile(r"THREADCOUNT_[A-Z_]*[A-Z](?![A-Z_]*…)")
SETTINGS = {f"THREADCOUNT_{name.upper()}" for name in Settings.model_fields}


def variables(page):
    """In full, or in a table under a heading such as `THREADCOUNT_LLM_…`."""
    found = set(VARIABLE.findall(page.text))
    for heading, cell in page.cells():
        if prefix := re.search(r"(THREADCOUNT_[A-Z_]*)…", heading):
            found.update(prefix[1] + name for name in cell.split(", "))
    return found


@each_page(variables)
def test_each_variable_is_a_setting(page):
    assert variables(page) - SETTINGS == set()


def test_each_setting_is_documented():
    assert SETTINGS.difference(*map(variables, PAGES)) == set()


@each_page(Page.links)
def test_links_resolve(page):
    def resolves(link):
        target = page.path.parent / unquote(link.path) if link.path else page.path
        return target.exists() and (not link.fragment or unquote(link.fragment) in Page(target.resolve()).anchors())

    links = [link for link in map(urlsplit, page.links()) if not link.scheme]
    assert [link.geturl() for link in links if not resolves(link)] == []


def test_the_readme_leads_to_every_page():
    linked = {link.partition("#")[0] for link in Page(ROOT / "README.md").links()}
    assert {page.name for page in PAGES if page.name.startswith("docs/")} - linked == set()


@each_page()
def test_named_files_and_modules_exist(page):
    paths = [span for span in page.spans() if re.fullmatch(r"(agent|bot|charts|tests|benchmarks|\.ci)/\S+", span)]
    missing = [path for path in paths if not any(ROOT.glob(re.sub("[A-Z]{2,}", "*", path)))]
    for module in re.findall(r"python -m ([\w.]*\w)", page.text):
        path = ROOT / module.replace(".", "/")
        if not (path.with_suffix(".py").exists() or (path / "__main__.py").exists()):
            missing.append(module)
    assert missing == []
