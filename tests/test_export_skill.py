from pathlib import Path

import pytest

HOSTILE = "Running `echo $ARGUMENTS $1 ${CLAUDE_SKILL_DIR}` and !`touch x` prints {{ 2 }} lines."
DRAFT = f"""\
# Déjà vu: $ARGUMENTS

Goal: The tool echoes $ARGUMENTS.

## Acceptance Criteria

- (oracle) {HOSTILE}
"""


@pytest.fixture
def export(run, write):
    draft = write("draft.md", DRAFT)
    return lambda to, *options: run("export", draft, "--to", to, *options)


@pytest.mark.parametrize(
    ("to", "folder", "start"),
    [
        ("claude-skill", ".claude/skills/echo", "/echo"),
        ("codex-skill", ".agents/skills/echo", "$echo"),
    ],
)
def test_the_users_text_goes_beside_the_skill(export, to, folder, start, snapshot):
    result = export(to, "-o", folder, "--force")
    assert result.stdout == f"{start}\n"
    assert "finds this skill" not in result.stderr
    assert HOSTILE in Path(folder, "brief.md").read_text()
    files = {path.as_posix(): path.read_text() for path in Path(folder).rglob("*.*")}
    assert "$" not in files[f"{folder}/SKILL.md"]
    assert files == snapshot


@pytest.mark.parametrize("folder", [".claude/skills", "My Skills", "a--b"])
def test_a_folder_that_cannot_name_a_skill_gets_one_inside(export, folder):
    export("claude-skill", "-o", folder, "--force")
    (skill,) = Path(folder).glob("*/SKILL.md")
    assert f'name: "{skill.parent.name}"' in skill.read_text()


def test_a_folder_is_needed_and_nothing_is_overwritten(run, write):
    brief = Path(__file__).parent.parent / "examples/docs/builds/2027-01-02-offline-search.md"
    assert "-o .agents/skills/offline-search" in run("export", brief, "--to", "codex-skill").stderr
    mine = write("out/SKILL.md", "mine")
    assert run("export", brief, "--to", "claude-skill", "-o", "out").exit_code == 2
    assert list(Path("out").iterdir()) == [mine] and mine.read_text() == "mine"
