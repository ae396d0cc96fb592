"""Bad input gets the command line's message beside its cause, and no choice is lost."""

import re

import simulated
from playwright.sync_api import expect


def message(printed):
    return re.compile(re.escape(re.search("error: (.*)", printed)[1]), re.IGNORECASE)


def test_a_file_that_cannot_be_read_is_named_in_the_list(app, predval, tmp_path):
    bad = tmp_path / "letter.pdf"
    bad.write_bytes(b"%PDF-1.7\n\0\0")
    app.add(simulated.table(tmp_path / "ours.csv"), bad)
    app.press("Read these files")

    row = app.page.get_by_role("listitem").filter(has_text="letter.pdf")
    expect(row).to_contain_text(message(predval("init", bad, exits=(1,))))
    app.inspect("files-refused")
    app.press("Remove letter.pdf")
    app.press("Read these files")
    app.is_checked()


def test_each_workbook_has_its_own_choice_of_sheet(app, predval, tmp_path):
    def rows(column, cells):
        return [["chrom", "pos", "ref", "alt", column], *([1, 100 + at, "A", "G", it] for at, it in enumerate(cells))]

    labels = ["Pathogenic", "Benign"] * 3
    ours = simulated.sheets(tmp_path / "ours.xlsx", Old=rows("class", labels[:2]), New=rows("class", labels))
    scores = simulated.sheets(tmp_path / "scores.xlsx", A=rows("REVEL", [0.5] * 6), B=rows("REVEL", [0.9, 0.1] * 3))
    app.add(ours, scores)
    app.press("Read these files")
    app.shows("everal sheets could hold the variants")

    app.choose("Sheet of ours.xlsx", "New")
    app.choose("Sheet of scores.xlsx", "B")
    app.press("Read these files")
    expect(app.kept()).to_have_text(["Variants kept", "6", "3", "3", "0"])

    predval("init", ours, scores, "--sheet", "New", "--sheet", f"{scores}=B", "--out", tmp_path / "drafted.toml")
    for config in [app.save("Save the config"), tmp_path / "drafted.toml"]:
        assert re.findall(r'sheet = "(\w+)"', config.read_text()) == ["New", "B"]


def test_a_bad_setting_is_explained_beside_its_field(app, predval, tmp_path):
    app.start(simulated.table(tmp_path / "ours.csv"))
    app.go_to("Plan")
    app.type("Laboratory *", "Ours")

    for label, bad, good in [("Pathogenic if", "high", ">= 0.6"), ("Prevalence", "a tenth", "0,1")]:
        app.type(label, bad)
        app.is_checked("1 problem")
        printed = predval("check", app.save("Save the config"), exits=(1,))
        expect(app.beside(label)).to_contain_text(message(printed))
        expect(app.field(label)).to_have_value(bad)

        app.go_to("Cohort")
        app.press("Show in Plan")
        expect(app.field(label)).to_be_focused()
        app.type(label, good)
        app.is_checked()
    expect(app.field("Laboratory *")).to_have_value("Ours")

    app.type("Prevalence", "1,1 %")
    expect(app.field("Prevalence")).to_have_value("0.011")


def test_a_file_that_is_mended_on_disk_is_never_read_stale(app, tmp_path):
    data = simulated.table(tmp_path / "ours.csv")
    data.write_text(data.read_text().replace("0.9", "0.9x", 1))
    app.start(data)
    app.type("Source *", "Ours")
    expect(app.page.locator("[data-spot='file:ours.csv']")).to_contain_text("0.9x")
    app.inspect("cohort-bad-cell")

    simulated.table(data, rows=6)
    app.press("Check again")
    expect(app.panel).to_contain_text("since it was added. Add it again")
    app.add(data, button="Browse")
    expect(app.kept()).to_have_text(["Variants kept", "6", "3", "3", "0"])
    expect(app.field("Source *")).to_have_value("Ours")


def test_unknown_classes_are_sorted_by_the_user_and_never_guessed(app, tmp_path):
    data = simulated.table(tmp_path / "ours.csv", rows=5)
    data.write_text(data.read_text().replace("Pathogenic", "krank").replace("Benign", "harmlos"))
    app.start(data)
    app.choose("Column of classifications", "classification")
    meanings = app.group("What each value means").get_by_role("combobox")
    app.shows("Say what each value means.")

    meanings.first.select_option("benign")
    meanings.last.select_option("pathogenic")
    expect(app.kept()).to_have_text(["Variants kept", "5", "3", "2", "0"])


def test_text_that_is_not_toml_is_kept_and_its_line_is_shown(app, tmp_path):
    config = simulated.config(tmp_path / "study.toml", "ours.csv", "source = ours  # mine")
    app.open(config, simulated.table(tmp_path / "ours.csv"))
    app.is_checked("1 problem")
    app.inspect("text")

    app.press("Show")
    selected = "() => getSelection().toString() === 'source = ours  # mine'"
    app.page.wait_for_function(selected)
    app.type("The config’s text", config.read_text().replace("= ours ", "= 'ours' "))
    app.press("Back to the form")
    app.type("Source *", "theirs")
    app.is_checked()
    assert 'source = "theirs"  # mine' in app.save("Save the config").read_text()


def test_one_file_never_stands_for_two_of_its_name(app, tmp_path):
    study = tmp_path / "study"
    for year, rows in [("2026", 2), ("2027", 6)]:
        (study / year).mkdir(parents=True)
        simulated.table(study / year / "ours.csv", rows)
    config = simulated.config(study / "config.toml", "2027/ours.csv", "exclude = [{ path = '2026/ours.csv' }]")

    app.open(config, study / "2027/ours.csv")
    expect(app.panel).to_contain_text("has the same name")

    app.go_to("Files")
    app.add(study, button="Choose a folder")
    app.press("Open study/config.toml")
    expect(app.kept()).to_have_text(["Variants kept", "4", "2", "2", "0"])


def test_a_lack_of_memory_is_reported_and_loses_no_choice(opened, launch, tmp_path):
    # 48 MiB is room to edit a config, and not to set a PDF.
    browser = launch("--js-flags=--wasm-max-mem-pages=768")
    with opened(browser) as app:
        app.press("Try the example")
        app.shows("most likely for lack of memory")
        app.inspect("report-crash")

        app.go_to("Plan")
        expect(app.field("Document ID *")).to_have_value("EXAMPLE-001")
        app.type("Document ID *", "Still here")
        app.is_checked()
        assert "Still here" in app.save("Save the config").read_text()
    browser.close()
