import runpy
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts" / "protocol_reference.py"


def test_the_reference_and_the_schema_are_current():
    for path, text in runpy.run_path(str(SCRIPT))["files"]().items():
        assert path.read_text(encoding="utf-8") == text, f"run {SCRIPT.name} to update {path.name}"
