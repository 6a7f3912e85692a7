"""What a user sees of the page and of the report."""

import cv2
import numpy as np
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def settled(tab):
    expect(tab.locator("#solids canvas")).to_be_visible()
    expect(stage := tab.locator("#stage")).to_have_attribute("aria-busy", "false")
    return stage


def label(tab, name):
    return tab.locator(f'#labels [data-id="{name}"]')


def thing(tab, name):
    return tab.locator(f'#things [data-id="{name}"]')


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def colours_under_labels(tab):
    """The red, green and blue that are drawn at the middle of each label that is shown."""

    settled(tab).scroll_into_view_if_needed()
    shown = tab.locator("#labels [data-id]:visible").all()
    places = {each.get_attribute("data-id"): middle(each) for each in shown}
    tab.evaluate("document.getElementById('labels').style.opacity = 0")
    image = cv2.imdecode(np.frombuffer(tab.screenshot(), np.uint8), 1)
    tab.evaluate("document.getElementById('labels').style.opacity = 1")
    return {name: image[int(y), int(x), ::-1].tolist() for name, (x, y) in places.items()}


def assert_accessible(tab):
    """At a phone's width and at a laptop's, the one in dark colours and the other in light."""
    for width, scheme in ((390, "dark"), (1280, "light")):
        tab.set_viewport_size({"width": width, "height": 900})
        tab.emulate_media(color_scheme=scheme)
        settled(tab)
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        found = Axe().run(tab).response["violations"]
        grave = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not [
            (x["id"], x["nodes"][0]["html"], x["nodes"][0]["failureSummary"]) for x in grave
        ]
