"""The page and the command line give the same results."""

import json
import os
from pathlib import Path
from zipfile import ZipFile

import pytest
from conftest import PROJECT

REAL = Path(os.environ.get("PREDVAL_REFERENCE", "nowhere")) / "data"


def assert_same(record, config, predval, tmp_path):
    predval("run", config, "--out", "native", exits=(0, 3))
    native = (tmp_path / "native/results.json").read_bytes()
    assert ZipFile(record).read("results.json") == native

    # One source wrote both, so this makes every table and document again, and compares the bytes.
    verified = predval("verify", record)
    assert "Files: intact" in verified
    assert "not rendered again" not in verified
    return json.loads(native)["fingerprint"]


def test_the_example(app, predval, tmp_path):
    app.press("Try the example")
    record = app.save("Download the record")
    fingerprint = assert_same(record, PROJECT / "config.toml", predval, tmp_path)

    app.inspect("example-report")
    app.go_to("Plan")
    app.shows(fingerprint)
    app.inspect("example-plan")
    app.go_to("Cohort")
    app.inspect("example-cohort")
    assert app.save("Save the config").read_bytes() == (PROJECT / "config.toml").read_bytes()


@pytest.mark.parametrize("config", sorted(REAL.glob("*.toml")), ids=lambda path: path.stem)
def test_real_variants(app, predval, tmp_path, config):
    app.open(config, *(path for path in REAL.glob("*.*") if path.suffix != ".toml"))
    assert_same(app.run(), config, predval, tmp_path)


def test_a_record_of_the_command_line_verifies_in_the_page(app, predval, tmp_path):
    predval("demo", "demo")
    app.go_to("Verify")
    app.add(tmp_path / "demo/runs/baseline", button="Choose a folder")
    app.shows("The record passes verification.")


def test_the_known_answers(app, predval):
    app.go_to("Verify")
    app.press("Run the self-test")
    predval("verify", app.save("Download the record"))
    app.shows("Every value agrees with its known answer.")
