"""Nothing leaves the page, users' text stays text, and no work is lost unasked."""

import simulated
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_policy_allows_no_request(app):
    # Even this, which needs no network.
    assert app.page.evaluate("fetch('data:,').then(() => 'fetched', () => 'refused')") == "refused"
    assert any("Content Security Policy" in fault for fault in app.faults)
    app.faults.clear()


def test_text_from_files_stays_text_and_reports_are_sandboxed(app, tmp_path):
    data = simulated.table(tmp_path / f"{MARKUP}.csv")
    data.write_text(data.read_text().replace("\n", f",{MARKUP}\n"))
    app.start(data)
    expect(app.page.get_by_role("columnheader", name=MARKUP)).to_be_visible()
    app.type("Source *", MARKUP)
    app.run()

    report = app.page.frame_locator("iframe")
    expect(report.locator("main")).to_contain_text(MARKUP)
    assert app.page.locator("img").count() + report.locator("img").count() == 0
    reach = "() => { try { return parent.document.title } catch (error) { return error.name } }"
    assert report.locator("main").evaluate(reach) == "SecurityError"

    # Its links and scripts still work.
    report.get_by_role("navigation").get_by_role("link").nth(3).click()
    app.page.wait_for_timeout(500)
    assert report.locator("main").evaluate("() => scrollY") > 0
    assert report.get_by_role("button").count() > 0


def asks_before_leaving(app):
    leave = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    return app.page.evaluate(leave)


def test_leaving_asks_only_while_work_is_unsaved(app, tmp_path):
    assert not asks_before_leaving(app)
    app.start(simulated.table(tmp_path / "ours.csv"))
    assert asks_before_leaving(app)
    app.save("Save the config")
    assert not asks_before_leaving(app)

    app.go_to("Report")
    app.press("Run the study")
    app.shows("No criteria were set")
    assert asks_before_leaving(app)
    app.save("Download the record")
    assert not asks_before_leaving(app)


def test_a_new_study_replaces_an_unsaved_one_only_when_told_to(app, tmp_path):
    app.start(simulated.table(tmp_path / "ours.csv"))
    app.go_to("Files")
    app.page.once("dialog", lambda dialog: dialog.dismiss())
    app.press("Try the example")
    app.go_to("Cohort")
    expect(app.field("File")).to_have_value("ours.csv")


def test_a_plan_that_changes_after_its_results_is_not_called_blind(app, tmp_path):
    app.start(simulated.table(tmp_path / "ours.csv"))
    app.run()
    app.go_to("Plan")
    app.type("Author", "Ann")
    app.is_checked()
    expect(app.page.get_by_text("changed after results were shown")).to_have_count(0)

    app.type("Pathogenic if", ">= 0.7")
    app.shows("changed after results were shown")
    assert "Results had already been shown" in app.save("Save the plan for approval").read_text()


def tab_to(app, name):
    for _ in range(150):
        app.page.keyboard.press("Tab")
        if app.page.evaluate("document.activeElement.textContent") == name:
            return app.page.keyboard.press("Enter")
    raise AssertionError(f"the keyboard does not reach {name}")


def test_a_keyboard_is_enough(app, tmp_path):
    with app.page.expect_file_chooser() as chooser:
        tab_to(app, "Choose files")
    chooser.value.set_files(simulated.table(tmp_path / "ours.csv"))

    for button, heading in [
        ("Read these files", "Cohort"),
        ("Continue to the plan", "Plan"),
        ("Run the study", "Report"),
    ]:
        tab_to(app, button)
        expect(app.page.get_by_role("heading", name=heading, level=1)).to_be_focused()
    app.shows("No criteria were set")
    with app.page.expect_download():
        tab_to(app, "Download the record")


def test_files_can_be_dropped(app, tmp_path):
    drop = """(zone, text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "ours.csv"));
        return zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    would_navigate = app.page.locator(".drop").evaluate(drop, simulated.table(tmp_path / "ours.csv").read_text())
    assert not would_navigate

    app.press("Read these files")
    expect(app.kept()).to_have_text(["Variants kept", "4", "2", "2", "0"])
