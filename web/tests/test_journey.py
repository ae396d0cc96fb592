"""A new user, who types no TOML, goes from a workbook to a final report, an update and its verification."""

import json
import re
import subprocess
from zipfile import ZipFile

import simulated
from playwright.sync_api import expect


def words(pdf):
    text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout
    return " ".join(text.split())


def settle_cohort(app):
    app.is_checked("1 problem")
    app.inspect("cohort-to-confirm")
    app.press("Confirm these meanings")
    expect(app.kept()).to_have_text(["Variants kept", "320", "160", "160", "0"])

    app.press("Add a filter")
    app.choose("Column", "Clinic")
    app.choose("What it does", "drop")
    expect(app.field("What it does")).to_have_value("drop")
    app.type("Words or rules, one to a line", "Cardiac")
    expect(app.kept()).to_have_text(["Variants kept", "240", "120", "120", "0"])

    app.type("Source *", "Simulated referrals")
    app.field("These variants are simulated").dispatch_event("click")
    app.is_checked()
    app.inspect("cohort")


def state_policy(app):
    app.press("State your rule")
    app.type("Name of the policy", "SOP 7")
    app.choose("Bands of", "REVEL")
    app.choose("Never stronger than", "2")

    app.press("Add a rule for some genes")
    expect(app.group("Rule 2")).to_be_visible()
    rule = app.group("Rule 1")
    app.type("Genes", "SIM1 SIM2", rule)
    app.choose("Evidence from", "evidence", rule)
    app.type("REVEL is", ">= 0,7", app.group("Evidence 1"))
    app.type("REVEL is", "<= 0.4", app.group("Evidence 2"))


def settle_plan(app):
    app.type("Version *", "1.3")
    state_policy(app)
    app.press("Add the usual four for the policy")
    app.is_checked("2 problems")
    app.inspect("plan-to-fill-in")
    for number, limit in [(1, "0.05"), (2, "0,5"), (3, "0.05"), (4, "0.4")]:
        app.type("Limit", limit, app.group(f"Criterion {number}"))

    app.type("Margin on sensitivity", "0.05")
    app.type("Laboratory *", "Müller & Sons <Genetics>")
    app.type("Document ID *", "VAL-1")
    app.type("Intended use *", 'Rare "missense" variants.')
    app.is_checked()
    app.inspect("plan")


def conclude(app):
    app.press("Run the study")
    assert "DRAFT" in words(app.save("PDF of the report"))
    app.shows("This is the plan that was saved for approval.")

    app.type("Statement of fitness *", "SOP 7 is fit for use.")
    app.choose("Status", "final")
    app.shows("The config or the files have changed since this report was written.")
    expect(app.page.get_by_role("button", name="Download the record")).to_have_count(0)
    app.press("Write the report again")
    return app.save("Download the record")


def test_from_a_workbook_to_a_final_report_and_an_update(app, predval, tmp_path):
    app.inspect("files-empty")
    app.add(simulated.workbook(tmp_path / "classes.xlsx"), simulated.vcf(tmp_path / "2027.vcf"))
    app.inspect("files")
    app.press("Read these files")
    settle_cohort(app)
    app.press("Continue to the plan")
    settle_plan(app)

    plan = app.save("Save the plan for approval").read_text()
    assert "No results had been shown" in plan
    assert re.search(r'from "(CSQ/)?REVEL" +version 1.3', plan)
    assert re.search(r"Margins for an update\s+sensitivity +0.05\n", plan)
    first = conclude(app)
    report = words(app.save("PDF of the report"))
    assert "DRAFT" not in report
    assert "Müller & Sons <Genetics>" in report
    assert "SOP 7 is fit for use." in report
    expect(app.page.get_by_text("is a draft again")).to_have_count(0)
    app.inspect("report")

    # The saved config is the same study on the command line.
    predval("run", app.save("Save the config"), "--out", "native", "--format", "html", exits=(0, 3))
    results = ZipFile(first).read("results.json")
    assert results == (tmp_path / "native/results.json").read_bytes()
    assert f"Fingerprint: {json.loads(results)['fingerprint']}" in plan

    # The update takes away the PP3 of every pathogenic variant of grade 4.
    update = simulated.vcf(tmp_path / "2028.vcf", lambda it: 0.5 if it.grade == 4 else it.revel)
    app.go_to("Cohort")
    app.add(update, button="Browse", within=app.group("Joined file 1"))
    expect(app.field("File", app.group("Joined file 1"))).to_have_value("2028.vcf")
    second = app.run()
    app.shows("This is not the plan that was saved for approval.")
    app.shows("is a draft again")
    assert "DRAFT" in words(app.save("PDF of the report"))

    compare(app, predval, first, second)
    verify(app, first, tmp_path)


def compare(app, predval, first, second):
    app.go_to("Compare")
    app.inspect("compare-empty")
    app.add(first, button="Choose a file", within=app.group("Baseline"))
    app.press("Use the study in hand", app.group("New record"))
    app.press("Compare the records")
    review = app.save("Download the record")
    app.shows("A margin or criterion is not met")
    expect(app.page.frame_locator("iframe").locator("body")).to_contain_text("Re-evaluation")
    app.inspect("compare")

    predval("verify", review)
    predval("compare", first, second, "--out", "review", "--format", "html", exits=(3,))
    assert ZipFile(review).read("results.json") == (app.folder / "review/results.json").read_bytes()

    # The new record follows the study, and the comparison of its last state is withdrawn.
    app.go_to("Study")
    app.type("Decision on the update", "Keep the old release.")
    app.run()
    app.go_to("Compare")
    expect(app.page.get_by_role("button", name="Download the record")).to_have_count(0)
    app.press("Compare the records")
    assert "Keep the old release." in words(app.save("PDF of the report"))


def verify(app, record, tmp_path):
    app.go_to("Verify")
    app.add(record, button="Choose a file")
    app.shows("The record passes verification.")
    app.inspect("verify")

    with ZipFile(record) as original, ZipFile(tmp_path / "changed.zip", "w") as changed:
        for name in original.namelist():
            changed.writestr(name, original.read(name).replace(b"is fit for use", b"is not for use"))
    app.add(tmp_path / "changed.zip", button="Choose a file")
    app.shows("The record fails verification.")
    app.shows("Files: NOT INTACT")
    app.inspect("verify-changed")


def test_a_record_gives_back_its_config(app, tmp_path):
    data = simulated.table(tmp_path / "ours.csv")
    app.start(data)
    app.type("Source *", "Last year's")
    record = app.run()

    app.page.reload()
    app.add(record, data)
    app.press(f"Open the config in {record.name}")
    expect(app.field("Source *")).to_have_value("Last year's")
    app.is_checked()


def test_last_years_final_config_gives_a_draft_until_it_is_concluded_again(app, tmp_path):
    control = "id = 'V'\nlaboratory = 'L'\nintended_use = 'U'\nfitness = 'Fit.'\ndate = 2020-01-15\nstatus = 'final'"
    criterion = "dataset = 'ours'\nmetric = 'n_benign'\nat_least = 1"
    more = f"source = 'S'\n[[criterion]]\n{criterion}\n[report]\n{control}"
    config = simulated.config(tmp_path / "study.toml", "ours.csv", more)
    config.write_text(config.read_text().replace("column =", "version = '1'\ncolumn ="))
    app.open(config, simulated.table(tmp_path / "ours.csv"))

    app.run()
    draft = words(app.save("PDF of the report"))
    assert "DRAFT" in draft
    assert "2020-01-15" not in draft
    expect(app.field("Statement of fitness *")).to_have_value("Fit.")
    app.inspect("report-draft-again")

    app.choose("Status", "final")
    app.press("Update the report")
    assert "DRAFT" not in words(app.save("PDF of the report"))
