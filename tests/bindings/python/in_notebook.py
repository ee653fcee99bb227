"""What Jupyter is given draws, and its links work, inside another page. `.ci/run browser` runs this."""
import browser
from support import FIXTURES

import unshade


class InNotebook(browser.InBrowser):
    def test_the_page_draws_and_follows_links(self):
        notebook = self.folder / "notebook.html"
        shown = unshade.open(FIXTURES / "spirv/particles.spv")._repr_html_()
        notebook.write_text(f"<!DOCTYPE html>{shown}", encoding="utf-8")
        self.browser.get_log("performance")
        self.address = notebook.as_uri()
        self.browser.get(self.address)
        self.browser.switch_to.frame(0)
        self.wait_until_drawn()
        self.assertEqual(self.each("h1"), ["particles.spv"])
        self.find("header a[href='#listing']").click()
        self.wait(lambda: self.value("scrollY") > 0)
        self.assertEqual(self.value("location.hash"), "#listing")
