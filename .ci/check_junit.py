"""Reads the grader's JUnit XML with another parser, and checks it against a schema if one is given.

Usage: check_junit.py GRADE [SCHEMA]
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import xmlschema
from junitparser import JUnitXml

AWKWARD = "]]> \x01\x1b[31m \ufffe <b>&amp; \"'"


def expected_cases(results: dict[str, Any]) -> Counter[str]:
    """What the manual promises for the verdicts in results.json."""
    cases: Counter[str] = Counter()
    for student in results["students"]:
        for answer in student["answers"]:
            first = {"correct": "passed", "pending": "skipped"}.get(answer["verdict"], "failed")
            if "route" in answer:
                cases.update(answer["route"]["parts"].values())
            elif answer["question"] == "route":
                cases.update([first, "skipped", "skipped"])
            else:
                cases[first] += 1
    return cases


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        work, out = Path(temporary, "class"), Path(temporary, "out")
        shutil.copytree("submissions", work)
        (work / AWKWARD).mkdir()
        sheet = f"name: {AWKWARD}\nroute: 1 2 3 1 {AWKWARD[:5]} 5 4 1\nundo: {AWKWARD}\nexplain: {AWKWARD}\n"
        (work / AWKWARD / "answers.txt").write_text(sheet, encoding="utf-8")
        subprocess.run([sys.argv[1], work, "--out", out], check=True, stdout=subprocess.DEVNULL)

        for schema in sys.argv[2:]:
            xmlschema.XMLSchema(schema).validate(str(out / "junit.xml"))
        expected = expected_cases(json.loads((out / "results.json").read_text(encoding="utf-8")))
        suites = list(JUnitXml.fromfile(str(out / "junit.xml")))
        cases = [case for suite in suites for case in suite]
        found = Counter("passed" if c.is_passed else "skipped" if c.is_skipped else "failed" for c in cases)
        stated = [sum(suite.tests for suite in suites), sum(suite.failures for suite in suites)]
        if found != expected or stated != [len(cases), expected["failed"]]:
            sys.exit(f"junit.xml holds {found} and states {stated}, but results.json implies {expected}")
        print(f"junit.xml is read as {len(suites)} suites: {dict(found)}")


if __name__ == "__main__":
    main()
