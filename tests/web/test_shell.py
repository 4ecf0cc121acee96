"""The frame around the views, in Chromium."""

from playwright.sync_api import expect


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_the_theme_follows_the_system_until_one_is_chosen(open_page):
    light, dark = open_page(color_scheme="light"), open_page(color_scheme="dark")
    light.goto("#/judge")
    dark.goto("#/judge")
    assert background(light) != background(dark)
    light.get_by_role("button", name="Dark theme").click()
    light.reload()
    expect(light.get_by_role("button", name="Dark theme")).to_have_attribute("aria-pressed", "true")
    assert background(light) == background(dark)


def test_an_unknown_view_is_named_as_such(page):
    page.goto("#/../nowhere")
    expect(page.get_by_role("alert")).to_contain_text("no such view")
