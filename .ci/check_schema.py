"""Validates results of every shape against the JSON Schema. Usage: check_schema.py GRADE"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

SAMPLES = str(Path(__file__).parent.parent.resolve() / "submissions")
FILES = {
    "marks.csv": "student,question,points,comment\nada,explain,4.5,Clear\n",
    "roster.csv": "id,name,excused\n1,Ada,\n2,Ben,yes\n3,Cy,\n",
    "canvas/ada_LATE_1_50_route.txt": "1",
    "canvas/dee_4_51_route.txt": "1",
    "seeded.toml": '[puzzles.main]\nstart = "1 _ 2"\nseed = "s"\n[[questions]]\nid = "route"\nkind = "route"\npoints = 1\n',
}
RUNS = [
    [SAMPLES, "--rubric", "tile-swap", "--marks", "marks.csv", "--out", "lesson"],
    ["canvas", "--rubric", "seeded.toml", "--roster", "roster.csv", "--out", "seeded"],
    ["check", f"{SAMPLES}/chidi/route.txt", "--rubric", "tile-swap", "--json"],
]


def closed(schema: Any) -> Any:
    """Returns the schema with unknown fields forbidden. The published one allows them, for later versions."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    more = {"additionalProperties": False} if "required" in schema else {}
    return {key: closed(value) for key, value in schema.items()} | more


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in FILES.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_text(text)

        def grade(args: list[str]) -> bytes:
            run = subprocess.run([Path(binary).resolve(), *args], cwd=folder, capture_output=True, check=False)
            assert run.returncode < 2, run.stderr
            return run.stdout

        schema = json.loads(grade(["schema"]))
        Draft202012Validator.check_schema(schema)
        for args in RUNS:
            printed = grade(args)
            results = printed if "--json" in args else Path(folder, args[-1], "results.json").read_bytes()
            Draft202012Validator(closed(schema)).validate(json.loads(results))
    print(f"The results of {len(RUNS)} runs fit the schema.")


if __name__ == "__main__":
    main(sys.argv[1])
