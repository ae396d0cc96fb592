"""A change to one setting keeps the others, and can be taken back."""

import tomllib

import simulated
from playwright.sync_api import expect

PLAN = """
[[predictor]]
name = "Other"
column = { ours = "REVEL" }
pathogenic = ">= 0.7"

[[policy]]
name = "SOP"
rule = [{ evidence = [{ points = 1, all = { REVEL = ">= 0.8", Other = ">= 0.6" } }] }]

[[criterion]]
dataset = "ours"
classifier = "SOP"
metric = "coverage"
at_least = 0.5

[calibration]
predictors = ["Other", "REVEL"]
"""


def open_plan(app, folder):
    app.open(simulated.config(folder / "study.toml", "ours.csv", PLAN), simulated.table(folder / "ours.csv"))
    app.is_checked()


def saved(app):
    return tomllib.loads(app.save("Save the config").read_text())


def conditions(config):
    return config["policy"][0]["rule"][0]["evidence"][0]["all"]


def test_a_new_name_is_carried_to_all_that_use_it(app, tmp_path):
    open_plan(app, tmp_path)
    app.type("Name of the dataset", "referrals")
    app.go_to("Plan")
    app.type("Name", "REVEL v1.3", app.group("REVEL"))
    app.type("Name of the policy", "SOP 2")

    config = saved(app)
    assert conditions(config) == {"REVEL v1.3": ">= 0.8", "Other": ">= 0.6"}
    assert config["predictor"][1]["column"] == {"referrals": "REVEL"}
    assert config["calibration"]["predictors"] == ["Other", "REVEL v1.3"]
    assert (config["criterion"][0]["dataset"], config["criterion"][0]["classifier"]) == ("referrals", "SOP 2")
    app.is_checked()


def test_a_name_that_is_taken_is_carried_nowhere(app, tmp_path):
    open_plan(app, tmp_path)
    app.go_to("Plan")
    app.type("Name", "Other", app.group("REVEL"))
    expect(app.group("Other")).to_have_count(2)
    app.type("Name", "Third", app.group("Other").first)

    assert conditions(saved(app)) == {"REVEL": ">= 0.8", "Other": ">= 0.6"}


def test_changes_are_undone_one_by_one(app, tmp_path):
    open_plan(app, tmp_path)
    original = (tmp_path / "study.toml").read_text()
    undo = app.page.get_by_role("button", name="Undo")
    expect(undo).to_be_disabled()

    app.go_to("Plan")
    app.choose("Evidence from", "bands")
    expect(app.field("REVEL is")).to_have_count(0)
    app.press("Remove Other")
    expect(app.group("Other")).to_have_count(0)

    undo.click()
    expect(app.group("Other")).to_be_visible()
    expect(app.field("REVEL is")).to_have_count(0)
    undo.click()
    expect(undo).to_be_disabled()
    assert app.save("Save the config").read_text() == original


def test_a_column_named_with_its_file_follows_a_new_file(app, tmp_path):
    config = simulated.config(tmp_path / "study.toml", "ours.csv", "[[dataset.join]]\npath = '2027.csv'")
    text = config.read_text().replace('column = "', 'column = "2027.csv:').replace('label = "', 'label = "ours.csv:')
    config.write_text(text)
    app.open(config, simulated.table(tmp_path / "ours.csv"), simulated.table(tmp_path / "2027.csv"))
    app.is_checked()

    app.add(simulated.table(tmp_path / "2028.csv"), button="Browse", within=app.group("Joined file 1"))
    expect(app.field("File", app.group("Joined file 1"))).to_have_value("2028.csv")
    changed = saved(app)
    assert changed["predictor"][0]["column"] == "2028.csv:REVEL"
    assert changed["dataset"][0]["label"] == "ours.csv:classification"
    app.is_checked()
