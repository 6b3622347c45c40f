"""What the manual points to exists: pages, headings, pictures and make targets."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *MANUAL]
BLOCK = re.compile(r"```(\w*)\n(.*?)```", re.DOTALL)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def links(page):
    """The file and the anchor of each link within the repository."""
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in targets]


@each_page
def test_links_lead_somewhere(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


def test_the_contents_list_every_page():
    contents = ROOT / "docs/README.md"
    assert {file for file, _ in links(contents)} == set(MANUAL) - {contents}


def test_every_picture_is_shown():
    assert set(ROOT.glob("docs/images/*")) <= {file for page in PAGES for file, _ in links(page)}


@each_page
def test_make_targets_exist(page):
    makefiles = "\n".join(file.read_text() for file in [ROOT / "Makefile", *ROOT.glob("*/*.mk")])
    commands = re.findall(r"`(.*?)`", prose(page), re.DOTALL)
    for language, code in BLOCK.findall(page.read_text()):
        commands += code.splitlines() if language == "sh" else []
    named = {found[1] for command in commands if (found := re.match(r"make\s+([\w-]+)", command))}
    assert named <= set(re.findall(r"(?m)^([\w-]+):", makefiles))


@each_page
def test_no_block_escapes_the_tests_by_its_language(page):
    known = {"python", "sh", "cpp", "cmake", "r", "text", "output"}
    needs_windows = {"powershell"}
    assert {language for language, _ in BLOCK.findall(page.read_text())} <= known | needs_windows
