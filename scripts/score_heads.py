#!/usr/bin/env python3
"""Scores detection on a folder of characters, against the labels in docs/characters.csv."""

import argparse
import csv
import json
import math
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

LIST = Path(__file__).resolve().parent.parent / "docs" / "characters.csv"
WITHIN_DEG = 15
SURE = 0.7


@dataclass
class Result:
    label: dict[str, str]
    has_head: bool
    has_facing: bool
    is_sure: bool

    @property
    def is_right(self) -> bool:
        return self.has_head and self.has_facing


def judge(demo: str, model: Path, label: dict[str, str]) -> Result:
    run = subprocess.run([demo, "inspect", model, "--json"], capture_output=True, encoding="utf-8")
    if run.returncode != 0:
        sys.exit(run.stderr.strip())
    found = json.loads(run.stdout)
    if found["head"] is None:
        return Result(label, label["head"] == "none", True, label["head"] == "none")
    facing = [float(label[f"facing_{axis}"] or 0) for axis in "xyz"]
    along = sum(a * b for a, b in zip(facing, found["facing"], strict=True))
    has_facing = along >= math.hypot(*facing) * math.cos(math.radians(WITHIN_DEG))
    has_head = str(found["head"]) in label["head"].split()
    return Result(label, has_head, has_facing, found["confidence"] >= SURE)


def report(name: str, results: list[Result]) -> None:
    for it in results:
        if not it.is_right:
            part = "facing" if it.has_head else "head"
            print(f"{it.label['file']}: wrong {part}, {'sure' if it.is_sure else 'a guess'}")
    right = [it for it in results if it.is_right]
    named = [it for it in results if (it.label["kind"], it.label["named"]) == ("humanoid", "1")]
    print(f"{name}: {len(right)} of {len(results)} right")
    print(f"  right, but called a guess: {sum(not it.is_sure for it in right)}")
    print(f"  wrong and sure: {sum(it.is_sure and not it.is_right for it in results)}")
    print(f"  humanoids with a named head: {sum(it.has_head for it in named)} of {len(named)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the files, under the names in the list")
    parser.add_argument("--set", choices=["tuning", "held_out"], default="tuning")
    parser.add_argument("--demo", default="rig-demo", help="the program to run")
    options = parser.parse_args()
    with LIST.open(encoding="utf-8", newline="") as file:
        labels = [row for row in csv.DictReader(file) if row["set"] == options.set]
    missing = [it["file"] for it in labels if not (options.folder / it["file"]).is_file()]
    if missing:
        sys.exit(f"error: {options.folder} lacks {len(missing)} of the files: {', '.join(missing)}")
    try:
        report(options.set, [judge(options.demo, options.folder / it["file"], it) for it in labels])
    except FileNotFoundError:
        sys.exit(f"error: there is no program {options.demo}; name it with --demo")


if __name__ == "__main__":
    main()
