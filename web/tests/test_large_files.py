"""Large files are read in slices, or refused with the way on."""

import os
import subprocess

import simulated
from playwright.sync_api import expect

PAST_THE_LIMIT = 2_000_000_001


def joined_study(folder):
    """Its file of scores has two of its four variants, among 200,000 rows."""
    data = simulated.table(folder / "ours.csv")
    data.write_text(data.read_text().replace("REVEL", "other"))

    scores = folder / "scores.tsv"
    rows = (f"1\t{position}\tA\tG\t0.7\n" for position in range(102, 200_102))
    scores.write_text("#chrom\tpos\tref\talt\tREVEL\n" + "".join(rows))
    subprocess.run(["bgzip", scores], check=True)
    subprocess.run(["tabix", "-s1", "-b2", "-e2", f"{scores}.gz"], check=True)

    config = simulated.config(folder / "config.toml", "ours.csv", "join = [{ path = 'scores.tsv.gz' }]")
    return config, data, f"{scores}.gz", f"{scores}.gz.tbi"


def test_a_file_is_read_through_its_index(app, tmp_path):
    app.open(*joined_study(tmp_path))
    expect(app.panel).to_contain_text("through its index")
    expect(app.panel).to_contain_text("2 of 4 variants matched")


def test_a_file_past_the_limit_is_opened_only_with_its_index(app, tmp_path):
    config, data, scores, index = joined_study(tmp_path)
    os.truncate(scores, PAST_THE_LIMIT)
    app.open(config, data, scores)
    expect(app.panel).to_contain_text("larger than the 2 GB that the page reads without an index")

    # It is read now, and found to have been padded.
    app.go_to("Files")
    app.add(index)
    app.go_to("Cohort")
    expect(app.panel).to_contain_text("end-of-file block is missing")


def test_too_many_variants_are_sent_to_the_command_line(app, tmp_path):
    data = simulated.table(tmp_path / "ours.csv", rows=2_000_001)
    app.open(simulated.config(tmp_path / "config.toml", "ours.csv"), data)
    app.shows("run it with predval's command line")


def test_a_run_can_be_cancelled_and_started_again(app):
    app.press("Try the example")
    app.shows("Writing the documents")
    app.press("Cancel")
    expect(app.page.get_by_role("progressbar")).to_have_count(0)

    app.press("Run the study")
    app.shows("Every criterion is met.")
